// What a tree's transitions, cases, references and weights mean, worked out with none of the editor's code.
// A fact ties tasks together by their keys, so it does not depend on names, ids or places.

export const VALUES = { score: 5, 'long shot': 0.5 };

export const allTasks = (task) => (task ? [task, ...task.children.flatMap(allTasks)] : []);
const nameOf = ({ fields }) => fields.name ?? fields.ref?.replace('.json', '') ?? fields.type;
export const isOn = ({ fields }) => !fields.disabled;

/** The expressions of these tests are JavaScript, apart from the backticks. */
function numberOf(weight) {
  if (typeof weight === 'number') return weight;
  if (weight.$var) return VALUES[weight.$var];
  return Number(new Function('v', `return ${weight.$expr.replace(/`(.*?)`|\b(score)\b/g, 'v["$1$2"]')}`)(VALUES));
}

export function weightsOf({ fields, children }): number[] | undefined {
  const weights = fields.params?.weights ?? children.map(() => 1);
  return fields.type === 'weightedSelector' && Array.isArray(weights) ? weights.map(numberOf) : undefined;
}

/** `owner` holds the fact, and `ends` are the tasks that it is about. Each transition of a test has an event of its own. */
export interface Fact {
  kind: 'transition' | 'initial' | 'case' | 'reference' | 'weight';
  label: string;
  owner: string;
  ends: (string | undefined)[];
}

export function factsOf(root): Fact[] {
  const tasks = allTasks(root);
  return tasks.flatMap((task) => {
    const { key: owner, children, fields } = task;
    const { transitions = [], cases = {}, target, weights } = fields.params ?? {};
    const named = (name) => children.find((child) => nameOf(child) === name)?.key;
    const fact = (kind, label, ...ends): Fact => ({ kind, label: String(label), owner, ends });
    if (fields.type === 'states') {
      const ways = transitions.flatMap(({ from, to, on }) =>
        (from === undefined ? [owner] : [from].flat().map(named)).map((key) => fact('transition', on, key, named(to))),
      );
      return children.some(isOn) ? [...ways, fact('initial', '', children.find(isOn).key)] : ways;
    }
    if (fields.type === 'switch') {
      const values = new Set([...Object.keys(cases), ...children.map(nameOf)]);
      return [...values]
        .map((value) => fact('case', value, named(cases[value] ?? value)))
        .filter(({ ends }) => ends[0]);
    }
    if (target) return [fact('reference', '', tasks.find((other) => other.fields.id === target)?.key)];
    if (weights?.$var) return children.map(({ key }, place) => fact('weight', `place ${place}`, key));
    return weightsOf(task)?.map((weight, place) => fact('weight', weight.toFixed(4), children[place].key)) ?? [];
  });
}
