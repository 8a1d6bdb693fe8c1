export { LoadError, formatProblem, type Problem } from './load-error';
export type { TreeInput } from './source';
