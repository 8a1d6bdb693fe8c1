export { loadTree, loadTreeAsync, type LoadOptions } from './load-tree';
export type { ResolvedFile, Resolver } from './references';
export type { FunctionEntry, ParamEntry, TaskEntry } from './registry-entries';
export { SaveError } from './save-error';
export { saveTree, type SaveOptions } from './save-tree';
export { TaskRegistry } from './task-registry';
