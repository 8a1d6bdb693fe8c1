import { Listeners } from '../common/listeners';
import type { VariableKey } from './variable';

/** Where a variable's value came from. */
export const enum Source {
  None,
  Initial,
  /** A task or the game has set it, if only to what it was. */
  Set,
}

/** For a cell that has a value and no key yet, as after a load: what to do once a task uses the key. */
export const awaitingKey = new WeakMap<Cell, (key: VariableKey) => void>();

/** Where one variable's value lives. A param bound to the variable is this very object, so reading it is one load. */
export class Cell {
  /** Undefined while the variable has been used by name only. */
  key: VariableKey | undefined = undefined;
  source: Source = Source.None;
  private stored: unknown = undefined;
  listeners: Listeners<unknown, unknown> | null = null;

  get hasValue(): boolean {
    return this.source !== Source.None;
  }

  get value(): unknown {
    return this.stored;
  }

  set value(value: unknown) {
    this.key?.checkValue?.(value);
    this.change(value, Source.Set);
  }

  /** Unlike a write, it does not check the value: a load or a reset may bring one from before a range was narrowed. */
  change(value: unknown, source: Source): void {
    const previous = this.stored;
    this.fill(value, source);
    if (this.listeners !== null && !Object.is(value, previous)) this.listeners.call(value, previous);
  }

  /** Sets the value without telling anyone. */
  fill(value: unknown, source: Source): void {
    this.stored = value;
    this.source = source;
  }

  /** Makes the variable as it was before its first use, without telling anyone. */
  forget(): void {
    this.key = undefined;
    this.fill(undefined, Source.None);
  }

  /** Its listeners, made now if need be. */
  get audience(): Listeners<unknown, unknown> {
    return (this.listeners ??= new Listeners());
  }
}
