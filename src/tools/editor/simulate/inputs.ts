// What the designer decides in the game's place.
import type { TaskResult, TaskStatus } from '../../../runtime/common/status';

/** The task that an input or a note belongs to. */
export interface Owner {
  /** Stays the same through edits elsewhere in the tree. */
  readonly key: string;
  readonly name: string;
  /** Its id in the graph. A task of a dynamic subtree has none, since several may run it. */
  readonly id: string | undefined;
  /** The name of its parent, or of its dynamic subtree. */
  readonly place: string;
}

/** The designer's choices, by input. They outlast a simulation. */
export type Choices = Map<string, unknown>;

abstract class Choice<Value> {
  readonly key: string;

  constructor(
    readonly owner: Owner,
    /** Tells the inputs of one task apart. It is empty for the task's own answer. */
    readonly role: string,
    private readonly initial: Value,
    private readonly choices: Choices,
  ) {
    this.key = JSON.stringify([owner.key, role, typeof initial]);
  }

  get label(): string {
    return this.role ? `${this.owner.name}: ${this.role}` : this.owner.name;
  }

  get value(): Value {
    return this.choices.has(this.key) ? (this.choices.get(this.key) as Value) : this.initial;
  }

  set value(value: Value) {
    this.choices.set(this.key, value);
  }
}

export class Flag extends Choice<boolean> {}

export class Score extends Choice<number> {}

/** Any value that can be typed as JSON. */
export class Datum extends Choice<unknown> {}

/** What an action answers in each update, unless it was told to end. */
export class Ending extends Choice<TaskResult | 'running'> {
  /** How the current run ends at its next update. */
  told: TaskResult | undefined = undefined;
  /** Several dynamic subtrees may run one definition at once. */
  private runs = 0;

  get isRunning(): boolean {
    return this.runs > 0;
  }

  /** It holds for this run alone, so an action that is aborted first does not end early the next time. */
  tell(result: TaskResult): void {
    if (this.isRunning) this.told = result;
  }

  start(): void {
    this.runs++;
  }

  answer(): TaskStatus {
    return this.told ?? this.value;
  }

  end(): void {
    if (--this.runs === 0) this.told = undefined;
  }
}

export type Input = Flag | Score | Datum | Ending;

/** How a task differs from what it is in the game. */
export interface Note {
  readonly owner: Owner;
  readonly text: string;
  /** The list of inputs repeats a caveat, and names the tasks whose functions are skipped. */
  readonly sort: 'caveat' | 'skipped' | 'detail';
}

/** Collects the inputs and notes of one task. */
export class TaskControls {
  readonly inputs: Input[] = [];
  readonly notes: Note[] = [];

  constructor(
    readonly owner: Owner,
    private readonly choices: Choices,
  ) {}

  flag(role = '', initial = false): Flag {
    return this.add(new Flag(this.owner, role, initial, this.choices));
  }

  score(role: string): Score {
    return this.add(new Score(this.owner, role, 0, this.choices));
  }

  ending(): Ending {
    return this.add(new Ending(this.owner, '', 'running', this.choices));
  }

  note(text: string, sort: Note['sort'] = 'detail'): void {
    this.notes.push({ owner: this.owner, text, sort });
  }

  private add<Made extends Input>(input: Made): Made {
    this.inputs.push(input);
    return input;
  }
}
