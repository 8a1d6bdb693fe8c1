export * from './runtime/public';

export { TreeBuilder, type EventStore } from './runtime/builder/tree-builder';
export { BehaviorManager, BehaviorTree } from './behavior-manager';
export type { SwapOptions } from './persistence/reload/swap';
export type { ManagerSnapshot, TreeSnapshot } from './persistence/snapshots/snapshot';
export { SnapshotError } from './persistence/snapshots/snapshot-error';
export type { DecodeOptions, DroppedState, RestoreOptions, SnapshotOptions } from './persistence/snapshots/options';
export type { TreeQuery } from './runtime/manager/find-trees';
