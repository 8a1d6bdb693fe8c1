export type { Harness, HarnessOptions } from './harness';
export { testTask, type ChildScript, type TaskHarness, type TestTaskOptions } from './test-task';
export { testTree, type TestTreeOptions } from './test-tree';
