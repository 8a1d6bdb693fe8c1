// What the engine puts in a task's `param` fields.
import type { Cell } from '../../blackboard/cell';
import { isComputed, type AnyComputed } from '../../blackboard/computed';
import { isKey, isVariable, type VariableKey } from '../../blackboard/variable';
import { isObject } from '../../common/plain-data';
import { quote } from '../../common/text';
import type { TaskInfo } from '../../definition/flatten';
import type { ParamField } from '../../definition/param';
import { paramProblem } from '../../definition/param-check';
import type { ClassFacts } from '../../definition/task-class';

/** A param that was given a constant. All agents share it. */
class Constant {
  constructor(
    private readonly name: string,
    private readonly stored: unknown,
  ) {}

  get value(): unknown {
    return this.stored;
  }

  set value(_: unknown) {
    throw new TypeError(`${quote(this.name)} is an input. To write to it, declare it with param.inOut.`);
  }
}

/** A param with a declared type that was given a variable, which may come to hold anything. */
class CheckedVariable {
  constructor(
    private readonly param: NamedParam,
    private readonly cell: Pick<Cell, 'key' | 'value'>,
  ) {}

  get value(): unknown {
    const { value, key } = this.cell;
    const problem = paramProblem(this.param.name, this.param.field, value);
    if (!problem) return value;
    throw new RangeError(`${problem} It comes from ${isKey(key) ? 'the variable ' : ''}${quote(key!.name)}.`);
  }

  set value(value: unknown) {
    this.cell.value = value;
  }
}

interface NamedParam {
  readonly name: string;
  readonly field: ParamField;
}

export interface VariableParam extends NamedParam {
  readonly key: VariableKey;
  /** Where each agent keeps the variable's cell. The program sets it. */
  slot: number;
}

/** A task's params, sorted by what they were given. It is worked out once, so that a spawn only copies. */
export interface ParamPlan {
  readonly constants: readonly { readonly name: string; readonly constant: Constant; readonly isDefault: boolean }[];
  /** A param that was given a computed value is here once for each variable that it is observed through. */
  readonly variables: readonly VariableParam[];
  readonly computed: readonly (NamedParam & { readonly key: AnyComputed })[];
  /** Its `taskRef` fields, each with an id, and its `taskRefs` fields, each with an array of them. */
  readonly references: readonly { readonly name: string; readonly ids: string | readonly string[] }[];
  /** The names of the params that were given nothing, and keep a field of their own. */
  readonly unbound: readonly string[];
}

export function planParams({ params: fields }: ClassFacts, info: TaskInfo): ParamPlan {
  const plan = { constants: [], variables: [], computed: [], unbound: [], references: [] } as {
    [Key in keyof ParamPlan]: ParamPlan[Key][number][];
  };
  fields.forEach((field, name) => {
    const given = info.spec.options[name];
    const isDefault = given === undefined;
    const value = isDefault ? field.value : given;
    if (field.use === 'task') plan.references.push({ name, ids: given as string | string[] });
    else if (isComputed(given)) {
      plan.computed.push({ name, field, key: given });
      if (!given.isPolled) for (const key of given.reads) plan.variables.push({ name, field, key, slot: -1 });
    } else if (isVariable(given)) plan.variables.push({ name, field, key: given, slot: -1 });
    // A task may change a default object in place, so each instance keeps its own.
    else if (field.use !== 'input' || (isDefault && isObject(value))) plan.unbound.push(name);
    else plan.constants.push({ name, constant: new Constant(name, value), isDefault });
  });
  return plan;
}

/** What the field of a param that was given a variable holds. Unless reading has to check the value, that is the cell itself. */
export function boundField(param: NamedParam, cell: Pick<Cell, 'key' | 'value'>): unknown {
  const { use, options } = param.field;
  return use !== 'output' && (options?.type || options?.choices) ? new CheckedVariable(param, cell) : cell;
}
