import type { TaskStatus } from '../../common/status';
import type { InstanceHooks } from '../../definition/private-hooks';

/** An instance of any task class, as the engine sees it. The base classes document each hook. */
export interface TaskInstance extends InstanceHooks {
  readonly abortsOn: 'change' | 'success' | 'open' | 'never';
  /** Only a decorator that time opens has it. */
  readonly opensAt?: number;
  onAwake(): void;
  onStart(): void;
  onUpdate(): unknown;
  onAbort(): void;
  onEnd(status: TaskStatus): void;
  onPause(paused: boolean): void;
  onBehaviorStart(): void;
  onBehaviorComplete(status: TaskStatus): void;
  onEvent(name: string, args: readonly unknown[]): void;
  onReset(): void;
  onDestroy(): void;
  onSave(): unknown;
  onRestore(saved: unknown): void;
  getPriority(): number;
  getUtility(): number;
  onDrawGizmos(draw: unknown): void;
  canExecute(): boolean;
  currentChildIndex(): number;
  onChildStarted(index: number): void;
  onChildExecuted(status: TaskStatus, index: number): void;
  decorate(status: TaskStatus): unknown;
  overrideStatus(status: TaskStatus): unknown;
  onConditionalAbort(index: number): void;
  onService(): void;
  nextInterval(): number;
}
