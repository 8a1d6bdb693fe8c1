// Bundlers keep this order. With the manager first, like code stands together, and the bundle compresses better.
export { BehaviorManager, BehaviorTree } from './behavior-manager';
export * from './runtime/public';

export { TreeBuilder, type EventStore } from './runtime/builder/tree-builder';
export type { ManagerSnapshot, TreeSnapshot } from './persistence/snapshots/format';
export { SnapshotError } from './persistence/snapshot-error';
export type { DecodeOptions, DroppedState, RestoreOptions, SnapshotOptions } from './persistence/snapshots/options';
export type { TreeQuery } from './runtime/manager/find-trees';
