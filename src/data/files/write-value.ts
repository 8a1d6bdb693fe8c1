import { isComputed, type AnyComputed } from '../../runtime/blackboard/computed';
import { isVariable, type VariableKey } from '../../runtime/blackboard/variable';
import { brandOf } from '../../runtime/common/brand';
import { isPlainObject } from '../../runtime/common/plain-data';
import { quote } from '../../runtime/common/text';
import type { TreeDefinition } from '../../runtime/definition/tree-definition';
import { realFunction } from '../compiled/own-tasks';
import { callsOf } from '../expressions/mark';
import { MAX_VALUE_DEPTH } from './format';
import { valueReferences } from './origins';
import { placeholderFunctions } from './placeholders';
import type { AnyFunction } from './registry-entries';
import type { AnyRegistry } from './task-registry';

/** What writing one value needs from its surroundings. */
export interface ValueTarget {
  readonly registry: AnyRegistry;
  /** Names a function that the registry does not have. */
  readonly nameOf?: (run: AnyFunction) => string | undefined;
  /** Absent where a variable makes no sense. */
  readonly useVariable?: (key: VariableKey) => void;
  readonly writeTree: (definition: TreeDefinition) => unknown;
  /** Told the least number of characters that each part takes. */
  readonly spend: (characters: number) => void;
  /** Gets what follows the value's name in a sentence. */
  readonly refuse: (reason: string) => void;
}

/** The JSON form of a value. `holders` are the arrays and objects around it. */
export function writeValue(value: unknown, target: ValueTarget, holders: unknown[] = []): unknown {
  target.spend(typeof value === 'string' ? value.length + 2 : 2);
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  if (value === undefined) return { $undefined: true };
  if (typeof value === 'number') {
    if (Object.is(value, -0)) return { $number: '-0' };
    return Number.isFinite(value) ? value : { $number: String(value) };
  }
  if (isComputed(value)) return writeExpression(value, target);
  if (typeof value === 'function') return writeFunction(realFunction(value as AnyFunction), target);
  if (isVariable(value)) {
    if (!target.useVariable) return target.refuse(`holds the variable ${quote(value.name)}. Only params can hold one.`);
    target.useVariable(value);
    return { $var: value.name };
  }
  const brand = brandOf(value);
  if (brand === 'event') return { $event: (value as { name: string }).name };
  if (brand === 'definition') return { $tree: valueReferences.get(value) ?? target.writeTree(value as TreeDefinition) };
  if (brand !== undefined || !(Array.isArray(value) || isPlainObject(value))) {
    return target.refuse(
      `holds ${sortOf(value)}, which a file cannot hold. Use plain data, or a variable that a registered function or your game sets.`,
    );
  }
  if (holders.includes(value)) return target.refuse('contains itself, which a file cannot show.');
  if (holders.length >= MAX_VALUE_DEPTH) return target.refuse(`is nested over ${MAX_VALUE_DEPTH} levels deep.`);
  const inner = [...holders, value];
  if (Array.isArray(value)) return Array.from(value, (element) => writeValue(element, target, inner));
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => {
      target.spend(key.length);
      return [key.startsWith('$') ? `$${key}` : key, writeValue(member, target, inner)];
    }),
  );
}

function writeExpression(value: AnyComputed, target: ValueTarget): unknown {
  const { registry, useVariable, spend, refuse } = target;
  const calls = callsOf(value);
  const text = value.name;
  if (!calls) {
    return refuse(
      'holds a computed(), which a file cannot hold. Use expression(), which can call a registered function.',
    );
  }
  if (!useVariable) return refuse(`holds the expression ${quote(text)}. Only params can hold one.`);
  for (const [name, run] of calls) {
    if (placeholderFunctions.has(run) || registry.function(name)?.run === run) continue;
    refuse(
      `holds an expression that calls ${quote(name)}, which is not registered under that name. Pass { registry }.`,
    );
  }
  for (const key of value.reads) useVariable(key);
  spend(text.length);
  return { $expr: text };
}

function writeFunction(run: AnyFunction, { registry, nameOf, refuse }: ValueTarget): unknown {
  const name = placeholderFunctions.get(run) ?? registry.nameOf(run);
  if (name !== undefined && (placeholderFunctions.has(run) || registry.function(name)?.run === run))
    return { $fn: name };
  const other = nameOf?.(run);
  if (other !== undefined) return { $fn: other };
  const what = run.name ? `the function ${quote(run.name)}` : 'a function without a name';
  return refuse(`holds ${what}, which is not registered. Use registry.add(name, function), and pass { registry }.`);
}

function sortOf(value: unknown): string {
  if (typeof value !== 'object') return `a ${typeof value}`;
  if (brandOf(value) === 'binding') return 'a binding outside a subtree';
  const name: unknown = Object.getPrototypeOf(value)?.constructor?.name;
  return typeof name === 'string' && name !== '' ? `an instance of ${quote(name)}` : 'an instance of a class';
}
