import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BehaviorManager, TreeBuilder } from 'ticktree';
import { loadTree, TaskRegistry } from 'ticktree/data';
import { describe, expect, onTestFinished, test } from 'vitest';
import { noteReload, noteSource } from '../../../src/debug/remote/tree-sources';
import { writtenTreeOf } from '../../../src/debug/remote/written-tree';
import { readTaskModule } from '../../../src/tools/compile/task-module';
import {
  documentOf,
  mapTasks,
  taskOf,
  tasksOf,
  withTaskFields,
} from '../../../src/tools/editor/document/tree-document';
import { branchOfGame } from '../../../src/tools/editor/live/branch';
import { compare } from '../../../src/tools/editor/live/comparison';
import { liveDecorations } from '../../../src/tools/editor/live/decorations';
import { GameFiles } from '../../../src/tools/editor/live/game-files';
import { LiveFile } from '../../../src/tools/editor/live/live-file';
import { linkToManager } from '../../../src/tools/inspector/live/link';
import { project } from '../cli/edit-support';
import { openTab } from './workspace-support';

const file = (name: string, rest: object) => ({ format: 'ticktree', version: 1, name, ...rest });
const wait = (name: string, seconds = 100, more = {}) => ({ type: 'wait', name, params: { seconds }, ...more });
const sequence = (name: string, ...children: object[]) => ({ type: 'sequence', name, children });

/** By the task's name, how a document differs from a definition. */
function differences(document, definition) {
  const running = branchOfGame(writtenTreeOf(definition));
  const { differences } = compare({ document, inner: () => undefined }, running);
  const differing = tasksOf(document).filter(({ key }) => differences.has(key));
  return Object.fromEntries(differing.map(({ key, fields }) => [fields.name, differences.get(key)!.join(' ')]));
}
const keyOf = (document, name: string) => tasksOf(document).find(({ fields }) => fields.name === name)!.key;
const withChildren = (document, name: string, change) =>
  mapTasks(document, (task) => (task.fields.name === name ? { ...task, children: change(task.children) } : task));

describe('what differs from the game', () => {
  const data = file('Tree', {
    root: sequence('root', sequence('left', wait('a'), wait('b')), sequence('right', wait('c'))),
  });
  function start() {
    const [document, definition] = [documentOf(data), loadTree(data)];
    expect(differences(document, definition)).toEqual({});
    return { document, after: (edited) => differences(edited, definition) };
  }

  test('a changed param or option marks its task alone, and a comment marks none', () => {
    const { document, after } = start();
    const b = keyOf(document, 'b');
    expect(after(withTaskFields(document, b, { params: { seconds: 2 } }))).toEqual({
      b: 'In the game, seconds is 100.',
    });
    expect(after(withTaskFields(document, b, { disabled: true }))).toEqual({ b: 'In the game, disabled is not set.' });
    expect(after(withTaskFields(document, b, { name: 'd' }))).toEqual({ d: 'In the game, name is "b".' });
    expect(after(withTaskFields(document, b, { comment: 'Why' }))).toEqual({});
  });

  test('a new, deleted, reordered or moved task leaves the others paired', () => {
    const { document, after } = start();
    const added = withChildren(document, 'left', (children) => [taskOf(wait('new')), ...children]);
    expect(after(added)).toEqual({ new: 'This agent does not have this task.' });
    const deleted = withChildren(document, 'left', ([, b]) => [b]);
    expect(after(deleted)).toEqual({ left: 'In the game it also has "a".' });
    const swapped = withChildren(document, 'left', ([a, b]) => [b, a]);
    expect(after(swapped)).toEqual({ left: 'In the game its children are in another order.' });
    const moved = withChildren(deleted, 'right', ([c]) => [c, document.root!.children[0].children[0]]);
    expect(after(moved)).toEqual({ a: 'In the game it is under "left".' });
  });

  test('of a task and its copy, the copy is the new one, even if it comes first', () => {
    const { document } = start();
    const definition = loadTree(data);
    const tree = (edited) =>
      compare({ document: edited, inner: () => undefined }, branchOfGame(writtenTreeOf(definition)));
    tree(document);
    const copy = taskOf(wait('c'));
    expect(Array.from(tree(withChildren(document, 'right', ([c]) => [copy, c])).differences.keys())).toEqual([
      copy.key,
    ]);
  });

  test('a function, and a change deep in a long value, are seen', () => {
    const registry = new TaskRegistry().add('isNear', () => true).add('isFar', () => false);
    const list = (last: number) => [...Array(20).fill(0), { deep: { deeper: [last] } }];
    const tree = (run: string, last: number) =>
      file('Tree', {
        variables: { list: { initial: [] } },
        root: sequence(
          'root',
          { type: 'guard', name: 'test', params: { run: { $fn: run } }, children: [wait('a')] },
          { type: 'setVariable', name: 'set', params: { variable: { $var: 'list' }, value: list(last) } },
        ),
      });
    const definition = loadTree(tree('isNear', 1), { registry });
    expect(differences(documentOf(tree('isNear', 1)), definition)).toEqual({});
    expect(Object.keys(differences(documentOf(tree('isFar', 2)), definition))).toEqual(['test', 'set']);
  });

  test("no task of the examples' files differs from the tree that the file gives", async () => {
    const projects = [
      ['examples/demo', await import('../../../examples/demo/tasks')],
      ['examples/enemies/trees', await import('../../../examples/enemies/tasks')],
    ] as const;
    let count = 0;
    for (const [folder, tasks] of projects) {
      const { registry } = readTaskModule({ ...tasks });
      for (const path of readdirSync(folder).filter((name) => name.endsWith('.tree.json'))) {
        const read = (name: string) => readFileSync(name, 'utf8');
        const document = documentOf(JSON.parse(read(join(folder, path))));
        const options = { registry, file: `${folder}/${path}`, resolve: (_ref, _from, part) => read(part) };
        expect(differences(document, loadTree(read(options.file), options))).toEqual({});
        count += tasksOf(document).length;
      }
    }
    expect(count).toBeGreaterThan(50);
  });
});

test.each([
  ['/game/trees/guard.json', 'guard.json'],
  ['trees/old/guard.json', 'old/guard.json'],
  ['guard.json', 'guard.json'],
  ['../trees/guard.json', 'guard.json'],
  ['http://localhost:5173/trees/big%20guard.json?t=1', 'big guard.json'],
  ['file:///game/trees/guard.json', 'guard.json'],
  ['trees\\guard.json', 'guard.json'],
  ['/other/trees/guard.json', undefined],
  ['ard.json', undefined],
])("the game's path %s is the file %s", (inGame, path) => {
  expect(new GameFiles('/game/trees', ['old/guard.json', 'guard.json', 'big guard.json']).pathOf(inGame)).toBe(path);
});

describe('an editor beside a game', () => {
  const step = file('Step', { root: sequence('walk', wait('lift', 1), wait('drop')) });
  const uses = ['left', 'right'].map((name) => ({ type: 'subtree', name, ref: 'step.json' }));
  const files = {
    'grunt.json': file('Grunt', { root: sequence('root', wait('look', 1, { id: 'look' }), ...uses, wait('rest')) }),
    'elite.json': file('Elite', { extends: 'grunt.json', override: { look: { params: { seconds: 50 } } } }),
    'step.json': step,
    'bird.json': file('Bird', { root: wait('fly') }),
  };

  async function start(spawned: string[], options = {}) {
    const disk = project(files);
    const workspace = await openTab(await disk.edit());
    const load = (path: string) =>
      loadTree(disk.text(path), { file: path, resolve: (_ref, _from, part) => disk.text(part) });
    const manager = new BehaviorManager();
    const trees = spawned.map((path) => manager.spawn(load(path), { name: path }));
    const link = linkToManager(
      manager,
      options,
      () => {},
      () => {},
    );
    onTestFinished(link.close);
    let now = 0;
    const live = new LiveFile(link.game, workspace, () => now);
    live.setPaths(await workspace.list());
    const settle = (milliseconds = 0) => {
      now += milliseconds;
      for (let round = 0; round < 3; round++) {
        link.game.connection.poll(now);
        live.follow();
      }
    };
    settle();
    const scene = () => (settle(), live.sceneAt({ file: workspace.current, inline: [] })!);
    /** The names of the canvas's tasks that have such a decoration. */
    const having = (field: string, value: unknown) => {
      const tasks = tasksOf(workspace.document);
      const decorations = liveDecorations(live, scene(), tasks);
      return tasks.filter((_, index) => decorations[index][field] === value).map(({ fields }) => fields.name);
    };
    const edit = (name: string, fields) =>
      workspace.change(withTaskFields(workspace.document, keyOf(workspace.document, name), fields), 'Edit');
    const agents = () => (settle(), live.agentsOf(workspace.current).map(({ label }) => label));
    const outcome = (milliseconds = 0) => (settle(milliseconds), live.outcome?.text);
    return { workspace, manager, trees, live, game: link.game, load, settle, scene, having, edit, agents, outcome };
  }

  test("it lists the agents of a file, its variants and its users, and marks a variant's overrides", async () => {
    const { workspace, manager, game, live, scene, having, agents } = await start([
      'bird.json',
      'elite.json',
      'grunt.json',
    ]);
    manager.spawn(new TreeBuilder('Grunt').idle().build(), { name: 'by name' });
    expect(agents()).toEqual(['elite.json', 'grunt.json', 'by name']);
    expect(game.selected!.label).toBe('grunt.json');
    manager.update(0.1);
    expect([having('outcome', 'running'), having('difference', 'changed')]).toEqual([['root', 'look'], []]);
    game.select(game.agents[1]);
    expect(Array.from(scene().differences.values())).toEqual([['In the game, seconds is 50.']]);

    await workspace.open('elite.json');
    expect([agents(), scene().differences.size]).toEqual([['elite.json'], 0]);

    await workspace.open('step.json');
    expect(agents()).toEqual(['elite.json', 'grunt.json']);
    game.select(game.agents[2]);
    manager.update(1);
    expect(scene().uses.map(({ label }) => label)).toEqual(['root > left', 'root > right']);
    expect([having('outcome', 'running'), scene().differences.size]).toEqual([['walk', 'lift'], 0]);
    live.chooseUse(scene().uses[1]);
    expect(having('outcome', 'running')).toEqual([]);
  });

  test("it begins with an agent that runs the file itself, and not with a variant's", async () => {
    expect((await start(['elite.json', 'grunt.json'])).game.selected!.label).toBe('grunt.json');
  });

  test("an edit of a subtree's file marks the tasks that run it", async () => {
    const { workspace, having, edit } = await start(['grunt.json']);
    await workspace.open('step.json');
    edit('drop', { params: { seconds: 3 } });
    expect(having('difference', 'changed')).toEqual(['drop']);
    await workspace.open('grunt.json');
    expect(having('difference', 'changed')).toEqual(['left', 'right']);
  });

  test('a breakpoint stays on its task when a save adds one above it, also in a paused game', async () => {
    const { workspace, manager, trees, game, load, scene, having, outcome } = await start(['grunt.json']);
    manager.update(0.1);
    game.transport!.pause();
    game.transport!.toggleBreakpoint('Grunt', scene().running.get(keyOf(workspace.document, 'rest'))!.key, 'start');
    workspace.change(
      withChildren(workspace.document, 'root', (children) => [children[0], taskOf(wait('new')), ...children.slice(1)]),
      'Add',
    );
    expect([having('difference', 'new'), having('hasBreakpoint', true)]).toEqual([['new'], ['rest']]);
    await workspace.saveAll();
    trees[0].swap(load('grunt.json'));
    expect([scene().differences.size, having('hasBreakpoint', true)]).toEqual([0, ['rest']]);
    expect(having('outcome', 'running')).toEqual(['root', 'look']);
    expect(outcome()).toBe('The game took the save.');
  });

  test('it says how each save went, and takes no other reload for its answer', async () => {
    const { workspace, trees, edit, outcome } = await start(['grunt.json']);
    noteSource(trees[0].definition, { path: 'grunt.json', parts: ['step.json'] });
    noteReload({ path: 'grunt.json', swapped: 9 });
    await workspace.open('step.json');
    await workspace.saveAll();
    await workspace.saveAll();
    const save = async (seconds: number) => (outcome(2000), edit('drop', { params: { seconds } }), workspace.saveAll());

    await save(1);
    noteReload({ path: 'bird.json', swapped: 1 });
    expect(outcome()).toMatch(/Waiting/);
    expect(outcome(6000)).toBe('The game has not taken the save. It takes saves only with hot reload.');
    noteReload({ path: 'grunt.json', swapped: 2 });
    expect(outcome()).toBe('The game took the save. 2 agents run it.');

    await save(2);
    expect(outcome()).toMatch(/Waiting/);
    noteReload({ path: 'grunt.json', swapped: 0, error: 'It is wrong.' });
    expect(outcome()).toBe('The game did not take the save. It is wrong.');

    await save(3);
    noteReload({ path: 'grunt.json', swapped: 0 });
    expect(outcome(6000)).toBe('The game read the save, but moved no agent to it.');
  });

  test('the task that paused the game is still known after a save has renumbered it', async () => {
    const { workspace, manager, trees, game, live, load, scene } = await start(['grunt.json']);
    const idOfLeft = () => scene().running.get(keyOf(workspace.document, 'left'))!.key;
    game.transport!.toggleBreakpoint('Grunt', idOfLeft(), 'start');
    manager.update(0.1);
    manager.update(1);
    expect([idOfLeft(), live.hitTask]).toEqual(['#2', '#2']);
    const added = withChildren(workspace.document, 'root', (children) => [taskOf(wait('new')), ...children]);
    workspace.change(added, 'Add');
    await workspace.saveAll();
    trees[0].swap(load('grunt.json'));
    expect([idOfLeft(), live.hitTask]).toEqual(['#3', '#3']);
  });

  test('a breakpoint in any agent is shown also while another file is open', async () => {
    const { workspace, manager, game, settle } = await start(['grunt.json', 'bird.json']);
    game.transport!.toggleBreakpoint('Grunt', 'look', 'start');
    game.probes!.breakInAnyAgent('Grunt', 'look', true);
    await workspace.open('bird.json');
    settle();
    expect(game.selected!.label).toBe('bird.json');
    manager.update(0.1);
    settle();
    expect([game.selected!.label, game.transport!.hit]).toEqual(['grunt.json', { task: 'look', trigger: 'start' }]);
  });

  test('a read-only game shows its agents, and has no controls', async () => {
    const { manager, game, having } = await start(['grunt.json'], { readOnly: true });
    manager.update(0.1);
    expect([having('outcome', 'running'), game.transport, game.notice]).toEqual([
      ['root', 'look'],
      undefined,
      undefined,
    ]);
  });
});
