// What `ticktree` and `ticktree/core` both export.
export { Action } from './base-tasks/action';
export { Composite } from './base-tasks/composite';
export { Conditional, type AbortsOn } from './base-tasks/conditional';
export { Decorator } from './base-tasks/decorator';
export type { GizmoDrawer, GizmoPoint } from './common/gizmos';
export { LatentAction, type Finish } from './base-tasks/latent-action';
export { ParentTask } from './base-tasks/parent-task';
export { Service } from './base-tasks/service';
export type { InFlight } from './base-tasks/work';
export { Task } from './base-tasks/task';

export { bind, type Binding } from './blackboard/binding';
export { Blackboard } from './blackboard/blackboard';
export { computed, type Computed, type Input } from './base-tasks/computed';
export { event, type EventKey } from './blackboard/event';
export { variable } from './blackboard/variable';
export type {
  Readable,
  Value,
  Variable,
  VariableDeclaration,
  VariableKey,
  VariableScope,
  Writable,
} from './blackboard/variable';

export type { NameAndOptions, Effect, OptionsArgument, OptionsOf, ParamsOf, TaskFor, Test } from './builder/options';
export type { AsyncFunction } from './catalogue/actions/async';
export type { CoroutineFunction } from './catalogue/actions/coroutine';
export type { Quorum } from './catalogue/composites/parallel';
export type { Transition } from './catalogue/composites/transition';
export type { CompareOperator } from './catalogue/conditionals/compare';
export type { CandidateFunction, Consideration, Curve } from './catalogue/considerations';
export type { CleanUp } from './catalogue/decorators/ensure';
export type { SyncDirection } from './catalogue/decorators/sync';
export type { TreeFunction } from './catalogue/function-leaves';

export { AbortType, TaskStatus, type TaskResult, type TreeState } from './common/status';
export { TaskError } from './common/task-error';
export { hasPassed } from './common/time';

export { BuildError, type BuildProblem } from './definition/build-error';
export type { CompiledDefinition } from './definition/compiled-definition';
export type { TaskInfo } from './definition/flatten';
export { param, taskRef, taskRefs } from './definition/param';
export type {
  InOutParam,
  OutputParam,
  Param,
  ParamOptions,
  ParamType,
  ParamUse,
  TaskRef,
  TaskRefs,
} from './definition/param';
export type { TreeSettings } from './definition/settings';
export type { ClassKind, TaskClass, TaskMeta } from './definition/task-class';
export type { AbortOptions, GuardOptions, TaskKind, TaskOptions, TaskSpec } from './definition/task-spec';
export { TreeDefinition } from './definition/tree-definition';

export type { Context } from './base-tasks/context';

export type { FrameBudget } from './manager/frame-budget';
export type { RunOptions } from './manager/run-to-end';
export type { SpawnOptions } from './manager/spawn';

export type { ManagerOptions, TickOptions } from './manager/core-manager';
export type { UpdateInterval } from './manager/manager-options';
