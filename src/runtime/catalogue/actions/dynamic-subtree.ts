import { Action } from '../../base-tasks/action';
import type { Binding } from '../../blackboard/binding';
import { brandOf } from '../../common/brand';
import type { TaskStatus } from '../../common/status';
import { describe } from '../../common/text';
import { param } from '../../definition/param';
import { EMBEDS, MISTAKE } from '../../definition/private-hooks';
import { builtIn, type TaskMeta, type Options } from '../../definition/task-class';
import type { AnyDefinition } from '../../definition/tree-definition';
import { destroyEmbedded, embed, embeddedIn, performEmbedded, tickEmbedded } from '../../engine/embedded-tree';
import { send } from '../../engine/events';
import { pause, resume, start, stop } from '../../engine/tree-life-cycle';
import { bindMistake, bindProblem } from '../decorators/subtree';

// It is not `resumable`: its tasks are saved, but one of them may have work to start again.
/**
 * Runs whichever definition a variable holds when it starts, and fails if the variable is unset. The inner tree has this
 * tree's agent, variables, clock, events and random stream, but conditional aborts do not reach out of it.
 * Its lifetime timers last until another definition is run here.
 */
export class DynamicSubtree extends Action {
  static override readonly meta: TaskMeta = builtIn('dynamicSubtree');

  static override readonly resumable = false;
  /** @internal */
  static get [EMBEDS](): true {
    return true;
  }

  definition = param.required<AnyDefinition | null | undefined>();
  bind = param<readonly Binding[]>([]);

  /** @internal */
  static [MISTAKE](options: Options): string | undefined {
    return bindMistake(options);
  }

  static override validate({ bind }: Options): string | undefined {
    return bindProblem(bind);
  }

  override onStart(): void {
    const definition = this.definition.value;
    if (!definition) return;
    if (brandOf(definition) !== 'definition')
      throw new TypeError(`Its variable holds ${describe(definition)}, not a TreeDefinition.`);
    if (embeddedIn(this)?.program.definition !== definition) embed(this, definition);
    performEmbedded(this, start);
  }

  override onUpdate(): TaskStatus {
    return tickEmbedded(this);
  }

  override onEnd(): void {
    performEmbedded(this, stop);
  }

  override onPause(paused: boolean): void {
    performEmbedded(this, paused ? pause : resume);
  }

  override onEvent(name: string, args: readonly unknown[]): void {
    const inner = embeddedIn(this);
    if (inner) send(inner, name, args);
  }

  override onReset(): void {
    destroyEmbedded(this);
  }

  override onDestroy(): void {
    destroyEmbedded(this);
  }
}
