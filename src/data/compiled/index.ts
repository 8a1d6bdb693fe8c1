// What the modules of `ticktree compile` import. It is for generated code only: see docs/compiling.md.
export { Do, FunctionAction, FunctionConditional } from '../../runtime/catalogue/function-leaves';
export { readOnly } from '../expressions/faults';
export { Builder } from './builder';
export { expression, part, plain } from './expression';
export { unavailable, variable } from './keys';
export { lateFunction, own, registered, withTasks } from './own-tasks';
export * from './terms';
export { requireFormat } from './version';
