// Random patches for the random trees: what a designer does to a tree between two releases.
import { TreeBuilder, TreeDefinition, variable } from 'ticktree';
import { randomFrom } from '../model/random';
import { mood, temper } from '../properties/probes';

const specOf = (fragment) => new TreeBuilder('T').use(fragment).build().root;
const WRAPPERS = [(b) => b.inverter().idle(), (b) => b.sequence().idle().end(), (b) => b.timeLimit(0.6).idle()];
const LEAVES = [(b) => b.wait(0.6), (b) => b.addToVariable(temper), (b) => b.compare(temper, '<', 2)];
const TUNABLE = ['seconds', 'interval', 'margin', 'maxAge', 'memory'];

/** Whether a composite's options say nothing of its children, so that any can be added, removed or moved. */
const isFree = ({ kind, taskClass }) =>
  kind === 'composite' && !['states', 'switch', 'weightedSelector', 'simpleParallel'].includes(taskClass.meta?.type);

/** Each gives the task that takes the place of `spec`. */
const EDITS = {
  tune(spec, { pick }) {
    const options = { ...spec.options };
    for (const name of TUNABLE) if (typeof options[name] === 'number') options[name] = pick([0.125, 0.125, 2]);
    if (options.max) options.max = pick([1, 2]);
    if (options.transitions)
      options.transitions = options.transitions.map((each) => ({ ...each, after: pick([0.125, 1]) }));
    return { ...spec, options };
  },
  abort: (spec, { pick }) =>
    spec.options.abort ? { ...spec, options: { ...spec.options, abort: pick(['none', 'self', 'both']) } } : spec,
  wrap: (spec, { pick }) => ({ ...specOf(pick(WRAPPERS)), children: [spec] }),
  unwrap: (spec) => (spec.kind === 'decorator' ? spec.children[0] : spec),
  insert: (spec, { pick, between }) =>
    isFree(spec)
      ? { ...spec, children: spec.children.toSpliced(between(0, spec.children.length), 0, specOf(pick(LEAVES))) }
      : spec,
  remove: (spec, { between }) =>
    isFree(spec) && spec.children.length > 1
      ? { ...spec, children: spec.children.toSpliced(between(0, spec.children.length - 1), 1) }
      : spec,
  reverse: (spec) => (isFree(spec) ? { ...spec, children: spec.children.toReversed() } : spec),
};

/** The tree with some tasks tuned or edited, and perhaps other initial values. An edit that breaks it is tried again. */
export function patched(definition, seed) {
  const random = randomFrom(seed);
  const { chance, pick } = random;
  for (;;) {
    const kinds = pick([['tune'], ['tune', 'abort'], Object.keys(EDITS), Object.keys(EDITS)]);
    const keys = new Map([mood, temper].filter(() => chance(0.4)).map(({ name }) => [name, variable(name, 1)]));
    const rekeyed = (value) => {
      if (value?.scope && keys.has(value.name)) return keys.get(value.name);
      if (Array.isArray(value)) return value.map(rekeyed);
      const isData = value?.constructor === Object && Object.getOwnPropertySymbols(value).length === 0;
      return isData ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, rekeyed(item)])) : value;
    };
    const edit = (old) => {
      const spec = { ...old, options: rekeyed({ ...old.options }), children: old.children.map(edit) };
      return chance(kinds.length > 2 ? 0.35 : 0.8) ? EDITS[pick(kinds)](spec, random) : spec;
    };
    try {
      const { source } = definition;
      return TreeDefinition.from({ ...source, variables: rekeyed(source.variables), root: edit(definition.root) });
    } catch (error) {
      if (error.name !== 'BuildError') throw error;
    }
  }
}
