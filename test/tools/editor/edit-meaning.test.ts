import fc from 'fast-check';
import { loadTree, TaskRegistry } from 'ticktree/data';
import { afterAll, expect, test, vi } from 'vitest';
import { paletteOf } from '../../../src/tools/server/editor/palette';
import { addItem, moveTask } from '../../../src/tools/editor/canvas/actions';
import { pasteText } from '../../../src/tools/editor/canvas/clipboard';
import { COMMANDS } from '../../../src/tools/editor/canvas/commands';
import { extract } from '../../../src/tools/editor/document/branches';
import { followUp } from '../../../src/tools/editor/document/follow-up';
import { refusalOf } from '../../../src/tools/editor/document/refusal';
import { dataOf, documentOf } from '../../../src/tools/editor/document/tree-document';
import { History } from '../../../src/tools/editor/files/history';
import { nameSlot } from '../../../src/tools/editor/panels/task-slots';
import { allTasks, factsOf, isOn, VALUES, weightsOf, type Fact } from './meaning';
import { file, task } from './simulate/tree-data';

const palette = paletteOf(new TaskRegistry());
let clipboard = '';
vi.stubGlobal('navigator', { clipboard: { writeText: async (text) => void (clipboard = text) } });
afterAll(() => void vi.unstubAllGlobals());

const leaves = (names) => names.split(' ').map((name) => task('idle', name));
const machine = (name, ways, ...states) => {
  const transitions = ways.split(' ').map((way, place) => {
    const [from, to] = way.split('>');
    return { ...(from !== '*' && { from: from.includes(',') ? from.split(',') : from }), to, on: name + place };
  });
  return task('states', name, { params: { transitions } }, ...states);
};
const dice = (name, weights, ...children) => task('weightedSelector', name, { params: { weights } }, ...children);
const score = { $var: 'score' };
const BOSS = file(
  task(
    'parallel',
    'Boss',
    {},
    machine(
      'Brain',
      '*>Flee Wait>Aim Aim>Fire Fire>Aim Fire,Rage>Wait Aim>Aim Wait>Rage Flee>idle',
      ...leaves('Wait Aim Fire'),
      machine('Rage', 'Roar>Stomp Stomp>Roar *>Pant', ...leaves('Roar Stomp Pant')),
      task('sequence', 'Flee', {}, ...leaves('Turn Run')),
      { type: 'idle' },
    ),
    task(
      'switch',
      'Orders',
      { params: { variable: score, cases: { 0: 'Dig', 1: 'Haul' } } },
      task('inverter', 'Dig', {}, ...leaves('Shovel')),
      ...leaves('Haul default'),
      { type: 'idle' },
    ),
    dice(
      'Dice',
      [1, 2, score, { $expr: 'score - 1' }, 4],
      ...leaves('One Two Lucky'),
      dice('Inner', [3, { $var: 'long shot' }], ...leaves('Left Right')),
      task('idle', 'Off', { disabled: true }),
    ),
    task('weightedSelector', 'Even', {}, ...leaves('Heads Tails Edge')),
    dice('Listed', { $var: 'odds' }, ...leaves('Red Black')),
    task('interrupt', 'Stop', { id: 'stop' }, ...leaves('Work')),
    task('triggerInterrupt', 'Bell', { params: { target: 'stop' } }),
  ),
  {
    variables: Object.fromEntries(
      Object.entries({ ...VALUES, odds: [1, 2] }).map(([name, initial]) => [name, { initial }]),
    ),
  },
);

/** The page's commands on a document, with its history and its message. */
class Editor {
  history = new History(documentOf(BOSS));
  selection: string[] = [];
  said = '';
  /** By the key of a subtree task, that of the branch which was extracted for it. */
  extracted = new Map<string, string>();

  get tasks() {
    return allTasks(this.history.now.root);
  }

  get editing() {
    const { selection, history } = this;
    const document = history.now;
    const change = (next, label, keys = [], note = '') => {
      const notes = [note];
      history.push(
        followUp(document, next, palette, (text) => notes.push(text)),
        label,
      );
      this.selection = [keys].flat();
      this.said = notes.join(' ').trim();
    };
    const toFile = (key) => {
      const { document: next, subtree } = extract(document, key, 'boss.json', `part${this.extracted.size}.json`);
      this.extracted.set(subtree.key, key);
      change(next, 'Extract');
    };
    const say = (text) => (this.said = text);
    return {
      document,
      palette,
      file: 'boss.json',
      selection,
      selected: selection.at(-1),
      change,
      say,
      extract: toFile,
    };
  }

  named(name) {
    return this.tasks.find(({ fields }) => fields.name === name);
  }

  select(names) {
    this.selection = names.split(' ').map((name) => this.named(name).key);
    return this;
  }

  press(key) {
    if (key === 'Ctrl+V') pasteText(this.editing, clipboard);
    else {
      const command = COMMANDS.flat().find(({ keys }) => keys.includes(key));
      command.bind(this.editing)?.();
    }
    return this;
  }

  pick(at, type) {
    addItem(this.editing, { fields: { type } }, { at, key: this.selection.at(-1) });
    return this;
  }

  ways(name) {
    return this.named(name)
      .fields.params.transitions.map(({ from = '*', to }) => `${from}>${to}`)
      .join(' ');
  }

  /** Throws unless the tree is sound. */
  load() {
    loadTree(dataOf(this.history.now));
  }
}

test('wrapped states keep their transitions in a machine, and never get a loop in place of them', () => {
  const nested = new Editor().select('Aim Fire').pick('around', 'states');
  expect(nested.ways('Brain')).toBe('*>Flee Wait>Aim Aim,Rage>Wait Wait>Rage Flee>idle');
  expect(nested.ways('Aim')).toBe('Aim>Fire Fire>Aim Aim>Aim');
  expect(nested.said).toMatch(/"Aim", "Fire" are now one state/);
  nested.load();
  const flat = new Editor().select('Aim Fire').pick('around', 'sequence');
  expect(flat.ways('Brain')).toBe(nested.ways('Brain'));
  expect(flat.said).toContain('drops 3 transitions between them');
});

test('an unwrapped machine gives its transitions to the one above it', () => {
  const editor = new Editor().select('Rage').press('Shift+W');
  expect(editor.ways('Brain')).toBe(
    '*>Flee Wait>Aim Aim>Fire Fire>Aim Fire,Roar,Stomp,Pant>Wait Aim>Aim Wait>Roar Flee>idle ' +
      'Roar>Stomp Stomp>Roar Roar,Stomp>Pant',
  );
  editor.load();
});

test.each(['Aim', 'Fire', 'Aim Fire', 'Fire Rage Flee'])('cutting %s and pasting it back changes nothing', (names) => {
  const editor = new Editor().select(names).press('Ctrl+X');
  expect(() => loadTree(clipboard)).not.toThrow();
  editor.select(names === 'Aim' || names === 'Aim Fire' ? 'Wait' : 'Aim').press('Ctrl+V');
  expect(dataOf(editor.history.now)).toEqual(BOSS);
});

test('a duplicated trigger targets the interrupt that was duplicated with it', () => {
  const { tasks } = new Editor().select('Stop Bell').press('Ctrl+D');
  expect(tasks.flatMap(({ fields }) => fields.id ?? fields.params?.target ?? [])).toEqual([
    'stop',
    'stop-2',
    'stop',
    'stop-2',
  ]);
});

test('weights that are read are added up and divided in expressions', () => {
  const editor = new Editor().select('One Two Lucky').pick('around', 'weightedSelector');
  const [wrapper] = editor.named('Dice').children;
  expect(editor.named('Dice').fields.params.weights[0]).toEqual({ $expr: '3 + score' });
  expect([wrapper.fields.params.weights, editor.said]).toEqual([[1, 2, score], '']);
  expect(weightsOf(editor.select('Inner').press('Shift+W').named('Dice'))).toEqual([8, 24 / 7, 4 / 7, 4]);
  editor.load();
});

const WORDS = {
  transition: /transition/i,
  initial: /initial state|are now one state/,
  case: /switch|no .*variable/,
  reference: /refers to|no target/,
  weight: /weight/,
};
const TYPES = ['sequence', 'states', 'weightedSelector', 'inverter', 'switch'];
const KEYS = ['Shift+W', 'Ctrl+X', 'Ctrl+C', 'Ctrl+V', 'Ctrl+D', 'Delete', 'E', 'Alt+ArrowUp', 'Alt+ArrowLeft'];
const EDITS = [...KEYS, 'wrap', 'move', 'rename', 'retype', 'undo', 'put back'];

const step = fc.record({
  edit: fc.constantFrom(...EDITS, 'wrap', 'move', 'Shift+W'),
  type: fc.constantFrom(...TYPES),
  at: fc.constantFrom('before', 'after', 'inside'),
  amongSiblings: fc.boolean(),
  places: fc.array(fc.noBias(fc.nat(999)), { minLength: 2, maxLength: 4 }),
});

/** Makes the edit, and gives the keys of the branches that were selected for it. */
function act(editor: Editor, { edit, type, at, amongSiblings, places: [other, ...places] }): string[] {
  const { tasks } = editor;
  const parentOf = (child) => tasks.find(({ children }) => children.includes(child));
  const pool = edit === 'Shift+W' ? tasks.filter(({ children }, place) => children.length > 0 || place === 0) : tasks;
  const first = pool[places[0] % pool.length];
  const from = ((amongSiblings || edit === 'wrap') && parentOf(first)?.children) || tasks;
  const isSingle = ['Shift+W', 'E', 'rename', 'retype'].includes(edit);
  const rest = isSingle ? [] : places.slice(1).map((place) => from[place % from.length]);
  editor.selection = [...new Set([first, ...rest].map(({ key }) => key))];
  const topsOf = ({ key, children }) => (editor.selection.includes(key) ? [key] : children.flatMap(topsOf));
  const tops = topsOf(tasks[0]);
  const target = tasks[other % tasks.length];
  if (edit === 'wrap') editor.pick('around', type);
  else if (edit === 'retype')
    editor.pick('instead', first.children.length > 1 && type === 'inverter' ? 'selector' : type);
  else if (edit === 'move') moveTask(editor.editing, first, { at, key: target.key });
  else if (edit === 'rename') {
    const { document, change } = editor.editing;
    refusalOf(() => change(nameSlot(first, parentOf(first), palette).write(document, target.fields.name), 'Rename'));
  } else editor.press(edit);
  return tops;
}

/** The facts that an edit took away or changed, and those that it made up about tasks that were there already. */
function changedFacts(before, after, extracted: Map<string, string>): Fact[] {
  const [old, now] = [before, after].map((root) => new Map(allTasks(root).map((each) => [each.key, each])));
  // A task is the same to its parent after it is extracted, gets a wrapper of its own, or loses one.
  const inner = (key, own, other) => {
    const children = own.get(key)?.children ?? [];
    return !other.has(key) && children.length === 1 && other.has(children[0].key) ? children[0].key : key;
  };
  const inOld = (key) => inner(key, old, now);
  const inNew = (key) => (!old.has(key) && extracted.get(key)) || inner(key, now, old);
  const textOf = ({ kind, label, owner, ends }, plain) =>
    [kind, label, kind === 'weight' ? '' : owner, ...ends.map(kind === 'reference' ? String : plain)].join();
  const [was, is] = [factsOf(before), factsOf(after)];
  const [wasTexts, isTexts] = [
    new Set(was.map((one) => textOf(one, inOld))),
    new Set(is.map((one) => textOf(one, inNew))),
  ];
  const isDefault = ({ kind, owner }) => kind === 'weight' && old.get(owner).fields.params?.weights === undefined;
  const lost = was.filter((fact) => {
    const { kind, owner, ends } = fact;
    if (isTexts.has(textOf(fact, inOld))) return false;
    // What is deleted takes its own facts along.
    if (!now.has(owner))
      return kind !== 'initial' && kind !== 'reference' && ends.some((key) => now.has(key)) && !isDefault(fact);
    if (kind === 'weight') return now.has(ends[0]) && !isDefault(fact);
    return kind !== 'initial' || (now.get(owner).fields.type === 'states' && now.get(owner).children.some(isOn));
  });
  const gained = is.filter(
    (fact) =>
      ['transition', 'reference'].includes(fact.kind) &&
      !wasTexts.has(textOf(fact, inNew)) &&
      old.has(fact.owner) &&
      (fact.kind === 'reference' || fact.ends.every((key) => old.has(key))),
  );
  return [...lost, ...gained];
}

function checkSoundness(after): void {
  // Only "Aim>Aim" is a loop to begin with.
  const loops = factsOf(after).filter(({ kind, ends }) => kind === 'transition' && ends[0] === ends[1]);
  expect(loops.filter(({ label }) => label !== 'Brain5')).toEqual([]);
  expect(factsOf(after).filter(({ kind, ends }) => kind === 'transition' && ends.includes(undefined))).toEqual([]);
  const tasks = allTasks(after);
  const ids = tasks.flatMap(({ fields }) => fields.id ?? []);
  expect(ids).toEqual([...new Set(ids)]);
  expect(tasks.filter((each) => weightsOf(each) && weightsOf(each).length !== each.children.length)).toEqual([]);
}

/** After a wrap or an unwrap, every branch that is drawn is as likely as it was. */
function checkOdds(before, after): void {
  const oddsIn = (parent, keys) => {
    const weights = weightsOf(parent);
    const holds = (child) => isOn(child) && allTasks(child).some(({ key }) => keys.includes(key));
    return parent.children.reduce((sum, child, place) => sum + (holds(child) ? weights[place] : 0), 0);
  };
  for (const old of allTasks(before).filter(weightsOf)) {
    const now = allTasks(after).find(({ key }) => key === old.key);
    // A branch with nothing enabled in it has no child to give its weight to.
    if (!now || old.children.some(({ children }) => children.length > 0 && !children.some(isOn))) continue;
    const all = allTasks(old).map(({ key }) => key);
    expect(oddsIn(now, all)).toBeCloseTo(oddsIn(old, all), 5);
  }
}

/** The references and transitions among duplicated tasks are there again among the copies. */
function checkCopies(before, after, originals: string[], copies: string[]): void {
  const factsAmong = (root, tops) => {
    const keys = tops.flatMap((top) => allTasks(allTasks(root).find(({ key }) => key === top))).map(({ key }) => key);
    return factsOf(root)
      .filter(({ kind, owner }) => kind === 'transition' || keys.includes(owner))
      .filter(({ ends }) => ends.every((key) => keys.includes(key)))
      .map(({ kind, label, ends }) => [kind, label, ...ends.map((key) => keys.indexOf(key))].join())
      .sort();
  };
  expect(factsAmong(after, copies)).toEqual(factsAmong(before, originals));
}

/** Cuts some states, and pastes them into their machine again. */
function checkPutBack(editor: Editor, places: number[]): void {
  const machines = editor.tasks.filter(({ fields, children }) => fields.type === 'states' && children.length > 1);
  const home = machines[places[0] % machines.length];
  if (!home) return;
  const transitions = () => editor.tasks.find(({ key }) => key === home.key).fields.params.transitions;
  const before = transitions();
  editor.selection = [...new Set(places.slice(1).map((place) => home.children[place % home.children.length].key))];
  editor.press('Ctrl+X').selection = [home.key];
  editor.press('Ctrl+V');
  expect(transitions()).toEqual(before);
}

test('random edits keep the meaning of every transition, case, reference and weight, or say what changed', () => {
  const made = new Map<string, number>();
  const count = (what) => made.set(what, (made.get(what) ?? 0) + 1);
  const check = (steps) => {
    const editor = new Editor().select('Aim Fire Bell').press('Ctrl+C');
    const { history } = editor;
    for (const one of steps) {
      const { now: before } = history;
      const text = JSON.stringify(before);
      if (!before.root) break;
      let selected;
      if (one.edit === 'put back') checkPutBack(editor, one.places);
      else selected = act(editor, { ...one, edit: one.edit === 'undo' ? 'Delete' : one.edit });
      if (history.now === before) continue;
      count(one.edit);
      if (one.edit === 'undo') {
        history.undo();
        expect(JSON.stringify(history.now)).toBe(text);
      }
      if (one.edit === 'undo' || one.edit === 'put back') continue;
      const after = history.now.root;
      checkSoundness(after);
      const isRegrouping = one.edit === 'wrap' || one.edit === 'Shift+W';
      if (isRegrouping) checkOdds(before.root, after);
      if (one.edit === 'Ctrl+D') checkCopies(before.root, after, selected, editor.selection);
      // The shares of an unwrapped task's children are new numbers, which `checkOdds` has added up.
      const isShare = ({ kind, ends }) =>
        kind === 'weight' &&
        one.edit === 'Shift+W' &&
        allTasks(after).some((each) => weightsOf(each) && each.children.some(({ key }) => key === ends[0]));
      const changed = changedFacts(before.root, after, editor.extracted).filter((fact) => !isShare(fact));
      const untold = changed.filter(({ kind }) => !WORDS[kind].test(editor.said));
      expect(untold, `${history.undoLabel}: ${editor.said}`).toEqual([]);
      for (const { kind } of changed) count(kind);
      if (editor.said === '') count('quiet');
    }
  };
  fc.assert(fc.property(fc.array(step, { minLength: 1, maxLength: 12, size: 'max' }), check), {
    seed: 26,
    numRuns: 250,
  });
  const wanted = [...EDITS.filter((edit) => edit !== 'Ctrl+C'), ...Object.keys(WORDS)];
  expect(wanted.filter((what) => !(made.get(what) >= 10))).toEqual([]);
  // A message after every edit would pass the checks above, and nobody would read it.
  expect(made.get('quiet')).toBeGreaterThan(300);
});
