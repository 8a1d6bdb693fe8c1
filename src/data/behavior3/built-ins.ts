import { Idle } from '../../runtime/catalogue/actions/idle';
import { ActiveSelector } from '../../runtime/catalogue/composites/active-selector';
import { ActiveSequence } from '../../runtime/catalogue/composites/active-sequence';
import { Selector } from '../../runtime/catalogue/composites/selector';
import { Sequence } from '../../runtime/catalogue/composites/sequence';
import { Inverter } from '../../runtime/catalogue/decorators/inverter';
import { Repeat } from '../../runtime/catalogue/decorators/repeat';
import { Retry } from '../../runtime/catalogue/decorators/retry';
import { UntilFailure } from '../../runtime/catalogue/decorators/until-failure';
import { UntilSuccess } from '../../runtime/catalogue/decorators/until-success';
import { quote } from '../../runtime/common/text';
import { factsOf, type TaskClass } from '../../runtime/definition/task-class';
import { ErrorNode, Failer, Succeeder } from './constants';
import { numberOf, type Json } from './fields';
import { Limiter } from './limiter';
import { MaxTime } from './max-time';
import type { Node, Translation } from './node';
import { Wait } from './wait';

type Translate = (node: Node) => Translation;

const WAIT_KEYS = ['milliseconds', 'time', 'timer'];

function task(taskClass: TaskClass, options?: Json): Translation {
  return { kind: factsOf(taskClass).kind, taskClass, options };
}

function leaf(taskClass: TaskClass): Translate {
  return (node) => {
    node.warnOfUnused([]);
    return task(taskClass);
  };
}

function composite(taskClass: TaskClass, whenEmpty: TaskClass): Translate {
  return (node) => {
    node.warnOfUnused([]);
    if (node.links.length > 0) return task(taskClass);
    node.warn(`This ${node.name} has no children, so it always ${whenEmpty === Failer ? 'fails' : 'succeeds'}.`);
    return task(whenEmpty);
  };
}

function decorator(used: readonly string[], translate: Translate): Translate {
  return (node) => {
    node.warnOfUnused(used);
    if (node.links.length > 0) return translate(node);
    node.warn(`This ${node.name} has no child, so it is an error to reach it.`);
    return task(ErrorNode);
  };
}

function loop(endless: TaskClass, counted: (count: number) => Translation): Translate {
  return decorator(['maxLoop'], (node) => {
    const count = Math.ceil(node.number('maxLoop', -1));
    if (count !== 1) node.warn(`This ${node.name} takes one lap in each tick, where behavior3js loops within a tick.`);
    return count > 0 && count < Infinity ? counted(count) : task(endless);
  });
}

function limiter(node: Node): Translation {
  node.warn('This Limiter does limit its child, which it never did in behavior3js. Remove it to run as before.');
  return task(Limiter, { maxLoop: Math.max(0, Math.ceil(nonzero(node, 'maxLoop'))) });
}

function nonzero(node: Node, key: string): number {
  const value = node.number(key);
  if (value === 0) node.report(`${node.name} needs a ${quote(key)} other than 0.`);
  return value;
}

function waitKeyOf({ properties }: Node): string | undefined {
  return WAIT_KEYS.find((name) => (properties[name] ?? '') !== '');
}

function wait(node: Node): Translation {
  const key = waitKeyOf(node);
  node.warnOfUnused(key ? [key] : WAIT_KEYS);
  if (key && key !== 'milliseconds') {
    node.warn(`${quote(key)} is read as milliseconds. If your game counts in another unit, give Wait in "tasks".`);
  }
  return task(Wait, { milliseconds: key ? node.number(key) : 0 });
}

/** The nodes that come with behavior3js, by name. */
export const BUILT_INS: ReadonlyMap<string, Translate> = new Map([
  ['Sequence', composite(ActiveSequence, Succeeder)],
  ['Priority', composite(ActiveSelector, Failer)],
  ['MemSequence', composite(Sequence, Succeeder)],
  ['MemPriority', composite(Selector, Failer)],
  ['Inverter', decorator([], () => task(Inverter))],
  ['Limiter', decorator(['maxLoop'], limiter)],
  ['MaxTime', decorator(['maxTime'], (node) => task(MaxTime, { milliseconds: nonzero(node, 'maxTime') }))],
  ['Repeater', loop(Repeat, (count) => task(Repeat, { count }))],
  ['RepeatUntilFailure', loop(UntilFailure, (count) => task(Repeat, { count, endOnFailure: true }))],
  ['RepeatUntilSuccess', loop(UntilSuccess, (attempts) => task(Retry, { attempts }))],
  ['Wait', wait],
  ['Succeeder', leaf(Succeeder)],
  ['Failer', leaf(Failer)],
  ['Runner', leaf(Idle)],
  ['Error', leaf(ErrorNode)],
]);

/** The property that gives a built-in node its count or time, if it reads one. */
function numberKeyOf(node: Node): string | undefined {
  if (node.name === 'Wait') return node.links.length === 0 ? waitKeyOf(node) : undefined;
  if (node.links.length === 0) return undefined;
  return node.name === 'MaxTime' ? 'maxTime' : /^(Limiter|Repeat)/.test(node.name) ? 'maxLoop' : undefined;
}

/** The property in which a built-in node has a formula, such as `2 * level`, `{{laps}}` or the range `0, 1000`, and not a number. `1,5` is only a mistyped number. */
export function formulaIn(node: Node): string | undefined {
  const key = numberKeyOf(node);
  const value = key === undefined ? undefined : node.properties[key];
  return typeof value === 'string' && numberOf(value) === undefined && /[^\d\s.,]|\d\s*,\s+\d/.test(value)
    ? key
    : undefined;
}
