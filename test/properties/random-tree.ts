import { TreeBuilder, variable } from 'ticktree';
import { randomFrom } from '../model/random';
import { squad } from './probes';
import { TASK_MAKERS } from './task-makers';

const isLeaf = (maker) => maker.children[1] === 0 && !maker.nests;
const above = (id, others) => others.filter((other) => id.startsWith(`${other}.`));
const UNCATCHABLE = ['onAwake', 'onBehaviorComplete', 'onDestroy'];
const show = (value) => JSON.stringify(value, (_, part) => part?.key?.name ?? part?.name ?? part);

/**
 * A definition made from a seed, out of the makers that `allows(maker, kind)`. A task's id is its path: `t.0.2` is a
 * child of `t.0`, also across a subtree. `ids` has what `statusOf` takes, so nothing from inside a dynamic subtree.
 * `plans` has the variable of each dynamic subtree, with the values that it can hold.
 * `catches(id, hook)` tells whether a `catchError` takes what that hook throws.
 */
export function randomTree(seed, allows = () => true, { name = 'Random', makers = TASK_MAKERS, declared = [] } = {}) {
  const { between, chance, pick } = randomFrom(seed);
  const weighted = Object.entries(makers)
    .filter(([kind, maker]) => allows(maker, kind))
    .flatMap(([kind, maker]) => Array(maker.weight).fill(kind));
  const settings = { restartWhenComplete: chance(0.8), pauseWhenDisabled: chance(0.5) };
  const deepest = between(1, 5);
  const ids = [];
  const plans = [];
  const catchers = [];
  const dynamics = [];
  const kinds = new Set();
  const words = new Set();
  const lines = [JSON.stringify(settings)];

  function define(id, depth, prefix, isDynamic) {
    const builder = new TreeBuilder(name, depth === 0 ? settings : {});
    if (depth === 0) builder.declare(squad, ...declared);
    add(id, depth, { builder, prefix, isDynamic, interrupts: [] });
    return builder.build();
  }

  function add(id, depth, scope, isNamed = false) {
    const { builder, prefix, isDynamic, interrupts } = scope;
    const wantsLeaf = depth === deepest || (depth > 0 && chance(0.3));
    // The definition of a dynamic subtree may outlive a swap that takes away the catcher around it.
    const isCaught = above(id, catchers).some((catcher) => catcher.length > (above(id, dynamics).at(-1)?.length ?? 0));
    const fits = (kind) =>
      isLeaf(makers[kind]) === wantsLeaf &&
      (kind !== 'triggerInterrupt' || interrupts.length > 0) &&
      (kind !== 'thrower' || isCaught);
    const kind = pick(weighted.filter(fits));
    const maker = makers[kind];
    const childCount = between(...maker.children);
    const inner = () => define(`${id}.0`, depth + 1, `${prefix}${id}/`, isDynamic);
    const plan = () => {
      dynamics.push(id);
      const choices = [...[0, 1].map((index) => define(`${id}.${index}`, depth + 1, '', true)), null];
      const key = variable(`plan ${id}`, () => choices[0]);
      plans.push({ key, choices });
      return key;
    };
    const given = { pick, id, childCount, interrupts, inner, plan };
    const choices = typeof maker.options === 'function' ? maker.options(given) : (maker.options ?? {});
    const options = Object.fromEntries(Object.entries(choices).map(([key, values]) => [key, pick(values)]));
    if (isNamed) options.name = id;
    if (chance(0.08)) options.instant = false;
    if (chance(0.3)) options.priority = between(1, 3);

    if (!isDynamic) ids.push(prefix + id);
    if (kind === 'catchError') catchers.push(id);
    if (kind === 'interrupt') interrupts.push(id);
    // The line's place is kept first, since `call` adds the lines of a subtree.
    const line = lines.push('') - 1;
    const [word, ...leading] = maker.call(given);
    builder[word](...leading, { id, ...options });
    kinds.add(kind);
    words.add(word);
    const shown = leading.filter((argument) => typeof argument !== 'function' && argument !== id).map(show);
    lines[line] = `${'  '.repeat(depth)}${id} ${kind}(${shown}) ${show(options)}`;

    for (let index = 0; index < childCount; index++) add(`${id}.${index}`, depth + 1, scope, maker.namesChildren);
    if (maker.closes) builder.end();
  }

  const definition = define('t', 0, '', false);
  const remembers = [...kinds].some((kind) => makers[kind].remembers);
  // Any error halts a dynamic subtree, and that can be caught.
  const catches = (id, hook) =>
    above(UNCATCHABLE.includes(hook) ? (above(id, dynamics).at(-1) ?? '') : id, catchers).length > 0;
  return { definition, ids, plans, catches, kinds, words, remembers, outline: lines.join('\n') };
}
