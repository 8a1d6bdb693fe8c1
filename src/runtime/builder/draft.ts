import type { VariableKey } from '../blackboard/variable';
import { withoutUndefined } from '../common/lists';
import { isRecord } from '../common/plain-data';
import { describe } from '../common/text';
import { BuildError, type BuildProblem } from '../definition/build-error';
import type { TreeSettings } from '../definition/settings';
import type { TaskClass } from '../definition/task-class';
import { kindWith, MAX_DEPTH, type TaskKind, type TaskSpec } from '../definition/task-spec';
import { TreeDefinition } from '../definition/tree-definition';

interface OpenSpec extends TaskSpec {
  readonly children: OpenSpec[];
}

/** A tree being written, one task after another. Mistakes are collected until `build`, which shows them in the tree's outline. */
export class Draft {
  readonly variables: VariableKey[] = [];
  readonly #roots: OpenSpec[] = [];
  /** The composites not yet closed, and the decorators still waiting for their child. */
  readonly #open: OpenSpec[] = [];
  readonly #problems: BuildProblem[] = [];

  constructor(
    private readonly name: string,
    private readonly settings: Partial<TreeSettings>,
  ) {}

  add(kind: TaskKind, taskClass: TaskClass, options: unknown = {}, given: object = {}): void {
    const isSound = isRecord(options);

    const written = { kind, taskClass, options: { ...(isSound && options), ...withoutUndefined(given) } };
    const task: OpenSpec = { ...written, kind: kindWith(written), children: [] };
    if (!isSound) this.#problems.push({ task, message: `Its options must be an object, not ${describe(options)}.` });

    const parent = this.#open.at(-1);
    if (!parent && this.#roots.length > 0) {
      this.#problems.push({
        task,
        message: 'This is a second root. Use a composite, or remove an .end().',
      });
    }
    (parent?.children ?? this.#roots).push(task);
    // A fragment that uses itself would nest for ever. Building now stops it, with the error for a tree that is too deep.
    if (this.#open.length > MAX_DEPTH) this.build();
    if (kind === 'composite' || kind === 'decorator' || kind === 'guard') this.#open.push(task);
    else this.#closeDecorators();
  }

  end(): void {
    this.#closeDecorators();
    if (!this.#open.pop()) {
      this.#problems.push({
        task: this.#roots.at(-1),
        message: 'There is an .end() too many after it. Only composites take one.',
      });
    }
    this.#closeDecorators();
  }

  build(): TreeDefinition<unknown> {
    const { name, settings, variables } = this;
    const roots = this.#roots;
    const unclosed = this.#open.length > MAX_DEPTH ? [] : this.#open.filter(({ kind }) => kind === 'composite');
    const problems = [
      ...this.#problems,
      ...unclosed.map((task) => ({ task, message: 'It is never closed. Add an .end() for it.' })),
    ];
    if (roots.length === 0) problems.push({ message: 'The tree is empty. Add a task to it.' });
    if (roots.length !== 1) throw new BuildError(String(name), roots, problems);
    return TreeDefinition.from({ name, settings, variables, root: roots[0] }, problems, true);
  }

  #closeDecorators(): void {
    while (this.#open.length > 0 && this.#open.at(-1)?.kind !== 'composite') this.#open.pop();
  }
}
