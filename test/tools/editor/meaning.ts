// What a tree's transitions, cases, references and weights mean, worked out with none of the editor's code.
// A fact ties tasks together by their keys, so it does not depend on names, ids or places.

export const VALUES = { score: 5, 'long shot': 0.5 };

export const allTasks = (task) => (task ? [task, ...task.children.flatMap(allTasks)] : []);
const nameOf = ({ fields }) => fields.name ?? fields.ref?.replace('.json', '') ?? fields.type;
export const isOn = ({ fields }) => !fields.disabled;

const LEVELS: Record<string, (left: number, right: number) => number>[] = [
  { '>': (left, right) => Number(left > right) },
  { '+': (left, right) => left + right, '-': (left, right) => left - right },
  { '*': (left, right) => left * right, '/': (left, right) => left / right },
];

/** Works out arithmetic, `>` and `? :`, which is all that a weight needs. */
function evaluate(text: string): number {
  const tokens = text.match(/`.*?`|[\d.]+(?:e-\d+)?|\w+|\S/g);
  const choice = (): number => {
    const test = operation(0);
    if (tokens[0] !== '?') return test;
    const [, ifTrue, , ifFalse] = [tokens.shift(), choice(), tokens.shift(), choice()];
    return test ? ifTrue : ifFalse;
  };
  const operation = (level: number): number => {
    if (level === LEVELS.length) return operand();
    let value = operation(level + 1);
    while (tokens[0] in LEVELS[level]) value = LEVELS[level][tokens.shift()](value, operation(level + 1));
    return value;
  };
  const operand = (): number => {
    const token = tokens.shift();
    if (token !== '(') return VALUES[token.replaceAll('`', '')] ?? Number(token);
    const value = choice();
    tokens.shift();
    return value;
  };
  return choice();
}

function numberOf(weight): number {
  if (typeof weight === 'number') return weight;
  return weight.$var ? VALUES[weight.$var] : evaluate(weight.$expr);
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
