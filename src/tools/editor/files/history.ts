interface Step<State> {
  readonly state: State;
  readonly label: string;
}

const MOST_STEPS = 1000;

/** Undo and redo over immutable states. */
export class History<State> {
  private readonly past: Step<State>[] = [];
  private future: Step<State>[] = [];
  private mergeKey: string | undefined;

  constructor(public now: State) {}

  get undoLabel(): string | undefined {
    return this.past.at(-1)?.label;
  }

  get redoLabel(): string | undefined {
    return this.future.at(-1)?.label;
  }

  /** The states that undo leads to, nearest first. */
  get earlier(): State[] {
    return this.past.map(({ state }) => state).reverse();
  }

  /** The states that redo leads to. */
  get later(): State[] {
    return this.future.map(({ state }) => state);
  }

  /** Changes in a row with the same `mergeKey` are one step. */
  push(next: State, label: string, mergeKey?: string): void {
    if (mergeKey === undefined || mergeKey !== this.mergeKey) this.past.push({ state: this.now, label });
    if (this.past.length > MOST_STEPS) this.past.shift();
    this.now = next;
    this.future = [];
    this.mergeKey = mergeKey;
  }

  /** The next change starts a step of its own. */
  seal(): void {
    this.mergeKey = undefined;
  }

  /** Leaves nothing to redo. */
  forgetLater(): void {
    this.future = [];
  }

  undo(): void {
    this.move(this.past, this.future);
  }

  redo(): void {
    this.move(this.future, this.past);
  }

  private move(from: Step<State>[], to: Step<State>[]): void {
    const step = from.pop();
    if (!step) return;
    to.push({ state: this.now, label: step.label });
    this.now = step.state;
    this.seal();
  }
}
