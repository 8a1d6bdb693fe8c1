import { Closures, NO_SUBJECT } from '../../../../data/expressions/closures';
import type { Checked } from '../../../../data/expressions/compiler';
import { makeExpression } from '../../../../data/expressions/make-expression';
import { parseExpression } from '../../../../data/expressions/parse';
import { release } from '../../../../data/expressions/register';
import { termsIn } from '../../../../data/expressions/syntax';
import { BUILT_IN_FUNCTIONS, isSubject } from '../../../../data/expressions/vocabulary';
import { showValue } from '../../../../debug/view/shown-value';
import type { Context } from '../../../../runtime/base-tasks/context';
import { isComputed, type AnyComputed } from '../../../../runtime/blackboard/computed';
import type { VariableKey } from '../../../../runtime/blackboard/variable';
import { brandOf } from '../../../../runtime/common/brand';
import { isPlainObject } from '../../../../runtime/common/plain-data';
import { messageOf } from '../../../../runtime/common/text';
import type { TaskInfo } from '../../../../runtime/definition/flatten';
import { typeOfParam } from '../../../../runtime/definition/param-check';
import { builtInTypeOf, factsOf } from '../../../../runtime/definition/task-class';
import { contextOf } from '../../../../runtime/engine/context';
import { RUNNER, type BaseTree } from '../../../../runtime/manager/base-tree';
import type { Choices, Owner } from '../inputs';
import { Game } from './game';
import { gameReadsOf, type Use } from './game-reads';

/** What an expression gives now, or else why it gives nothing. */
export interface ExpressionValue {
  readonly owner: Owner;
  /** The param, or the field inside one, that has it. */
  readonly role: string;
  readonly text: string;
  readonly value?: string;
  readonly problem?: string;
}

interface Shown extends Pick<ExpressionValue, 'owner' | 'role' | 'text'> {
  readonly index: number;
  readonly show: (agent: unknown, context: Context) => string;
}

/** By a param's type, or by the name of a param or a field whose type says too little. */
const WANTED = new Map<string, Use>([
  ...['boolean', 'run', 'when', 'where', 'filter'].map((name) => [name, 'test'] as const),
  ...['number', 'seconds', 'count', 'after', 'weights', 'score', 'input', 'from', 'to', 'weight'].map(
    (name) => [name, 'number'] as const,
  ),
  ...['candidates', 'array'].map((name) => [name, 'list'] as const),
  ['string', 'text'],
]);

/** The expressions of a simulated tree. They are the real ones, and read the designer's inputs in place of the game. */
export class Expressions {
  readonly game: Game;
  private readonly shown: Shown[] = [];

  /** `keyFor` gives the simulated tree's copy of a variable. */
  constructor(
    choices: Choices,
    private readonly keyFor: (key: VariableKey) => VariableKey,
  ) {
    this.game = new Game(choices);
  }

  copyOf(expression: AnyComputed): unknown {
    const { text, term, variables, functions } = this.withStandIns(expression);
    return makeExpression(text, term, variables, (name) => functions.get(name)!);
  }

  /** Takes note of what a task's expressions read. */
  note({ spec, index }: TaskInfo, owner: Owner): void {
    const visit = (value: unknown, role: string, wanted: Use): void => {
      if (isComputed(value)) {
        const checked = this.withStandIns(value);
        for (const read of gameReadsOf(checked, wanted)) this.game.note(read, owner.id);
        if (owner.id !== undefined)
          this.shown.push({ owner, role, text: checked.text, index, show: showerOf(checked) });
      } else if (Array.isArray(value)) {
        for (const item of value) visit(item, role, wanted);
      } else if (isPlainObject(value) && brandOf(value) === undefined) {
        for (const [field, member] of Object.entries(value)) visit(member, field, WANTED.get(field) ?? 'unknown');
      }
    };
    const isScore = builtInTypeOf(spec.taskClass) === 'utility';
    for (const [name, param] of factsOf(spec.taskClass).params) {
      const wanted = isScore ? 'number' : (WANTED.get(typeOfParam(param)) ?? WANTED.get(name));
      visit(spec.options[name], name, wanted ?? 'unknown');
    }
  }

  /** For the task with this id, or for all. Each is read in its task's context, so names follow a subtree's `bind`. */
  valuesIn(tree: BaseTree, id?: string): ExpressionValue[] {
    const runner = tree[RUNNER];
    const wanted = this.shown.filter(({ owner }) => id === undefined || owner.id === id);
    return wanted.map(({ index, show, ...about }) => {
      const node = runner.program.nodes.find(({ info }) => info.index === index)!;
      try {
        return { ...about, value: show(runner.agent, contextOf(runner, node) as unknown as Context) };
      } catch (error) {
        return { ...about, problem: messageOf(error) };
      }
    });
  }

  private withStandIns({ name: text, reads }: AnyComputed): Checked {
    // A computed value that comes from a file is an expression, and has been checked.
    const term = parseExpression(text).term!;
    const calls = termsIn(term).flatMap((each) =>
      each.kind === 'call' && !BUILT_IN_FUNCTIONS.has(each.name) ? each.name : [],
    );
    return {
      text,
      term,
      variables: new Map(reads.map((key) => [key.name, this.keyFor(key)])),
      functions: new Map(calls.map((name) => [name, () => this.game.read(`${name}()`)])),
    };
  }
}

/** It has closures of its own, so that looking leaves no trace in the recording. */
function showerOf(checked: Checked): Shown['show'] {
  const { term, variables } = checked;
  const names = termsIn(term).flatMap((each) => (each.kind === 'name' ? each.name : []));
  const subject = names.find((name) => isSubject(name) && !variables.has(name));
  if (subject) return () => `depending on ${subject}`;
  const evaluate = new Closures(checked).compile(term);
  return (agent, context) => showValue(release(evaluate(agent, context, NO_SUBJECT)));
}
