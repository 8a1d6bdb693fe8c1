import { BehaviorManager, Blackboard, variable } from 'ticktree';
import { checkpoint, rewind } from 'ticktree/rollback';
import { describe, expect, it } from 'vitest';
import { idle, withHook } from './support';

const own = variable('own', 0);
const shared = variable('shared', 0);
const global = variable('global', 0, { scope: 'global' });

const onChange = (board, key) => ({
  listen: (listener) => board.onChange(key, listener),
  fire: () => board.set(key, board.get(key) + 1),
});
const SOURCES = {
  'an event': ({ tree }) => ({ listen: (listener) => tree.on('hit', listener), fire: () => tree.send('hit') }),
  "the tree's variable": ({ tree }) => onChange(tree.blackboard, own),
  'a global, through the tree': ({ tree }) => onChange(tree.blackboard, global),
  "a squad's variable, through the tree": ({ tree }) => onChange(tree.blackboard, shared),
  'the globals': ({ manager }) => onChange(manager.globals, global),
  'a squad': ({ squad }) => onChange(squad, shared),
};

function game(sourceOf) {
  const [manager, squad, log] = [new BehaviorManager(), new Blackboard([shared]), []];
  const { tree, inHook } = withHook(manager, { share: [squad] });
  const { listen, fire } = sourceOf({ manager, tree, squad });
  const add = (name) => listen(() => log.push(name));
  return { manager, squad, tree, inHook, listen, log, add, heard: () => (fire(), log.splice(0).join(' ')) };
}

describe.each(Object.entries(SOURCES))('listeners of %s', (_, sourceOf) => {
  it("that a task added go, and the game's stay", () => {
    const { manager, inHook, add, heard } = game(sourceOf);
    const stop = add('old');
    const mark = checkpoint(manager);
    inHook(() => add('task'));
    add('game');
    stop();
    expect(heard()).toBe('task game');
    rewind(manager, mark);
    expect(heard()).toBe('game');
  });

  it('that a task removed come back in their order, and can be removed again', () => {
    const { manager, inHook, add, heard } = game(sourceOf);
    const stops = inHook(() => ['a', 'b', 'c'].map(add));
    const mark = checkpoint(manager);
    for (let times = 0; times < 2; times++) {
      inHook(() => [stops[1](), stops[0](), stops[0]()]);
      expect(heard()).toBe('c');
      rewind(manager, mark);
      expect(heard()).toBe('a b c');
    }
  });

  it('follow a rewind to any checkpoint: earlier, later, or on another branch', () => {
    const { manager, inHook, add, heard } = game(sourceOf);
    const marks = { '': checkpoint(manager) };
    const stop = inHook(() => add('a'));
    marks.a = checkpoint(manager);
    inHook(() => [add('b'), stop()]);
    marks.b = checkpoint(manager);
    rewind(manager, marks.a);
    inHook(() => add('c'));
    marks['a c'] = checkpoint(manager);
    for (const expected of ['b', '', 'a c', 'b', 'a', 'a c', '']) {
      rewind(manager, marks[expected]);
      expect(heard()).toBe(expected);
    }
  });

  it("that a task's own listener removed or added are undone, though the game set that off", () => {
    const { manager, inHook, listen, log, add, heard } = game(sourceOf);
    const stop = inHook(() => listen(() => [log.push('once'), stop(), add('next')]));
    const mark = checkpoint(manager);
    for (let times = 0; times < 2; times++) {
      expect([heard(), heard()]).toEqual(['once', 'next']);
      rewind(manager, mark);
    }
  });

  it('come back with a tree that was destroyed', () => {
    const { manager, tree, inHook, add, heard } = game(sourceOf);
    const stop = inHook(() => [add('a'), add('b')][0]);
    const mark = checkpoint(manager);
    inHook(() => [stop(), add('c'), tree.destroy()]);
    rewind(manager, mark);
    expect(heard()).toBe('a b');
  });
});

it('the members of a squad hear in the same order after a rewind has undone that one left', () => {
  const { manager, squad, tree, log, add, heard } = game(SOURCES["a squad's variable, through the tree"]);
  add('first');
  manager.spawn(idle, 1, { share: [squad] }).blackboard.onChange(shared, () => log.push('second'));
  const mark = checkpoint(manager);
  tree.leave(squad);
  rewind(manager, mark);
  expect(heard()).toBe('first second');
});

it('a tree that joins a squad because its variable changed hears of that change once', () => {
  const [manager, squad, heard] = [new BehaviorManager(), new Blackboard([shared]), []];
  const tree = manager.spawn(idle);
  squad.onChange(shared, () => tree.join(squad));
  tree.blackboard.onChange(shared, (value) => heard.push(value));
  squad.set(shared, 5);
  expect(heard).toEqual([5]);
});

it("the game's listener of a variable that was first used between two checkpoints hears after a rewind to the later", () => {
  const [manager, squad, heard] = [new BehaviorManager(), new Blackboard([shared]), []];
  manager.spawn(idle, 0, { share: [squad] });
  const early = checkpoint(manager);
  squad.set(shared, 1);
  const late = checkpoint(manager);
  rewind(manager, early);
  squad.onChange(shared, (value) => heard.push(value));
  rewind(manager, late);
  squad.set(shared, 2);
  expect(heard).toEqual([2]);
});
