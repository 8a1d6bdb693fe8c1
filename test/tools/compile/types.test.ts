import { resolve } from 'node:path';
import { Action } from 'ticktree';
import { loadTree } from 'ticktree/data';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { readTaskModule } from '../../../src/tools/compile/task-module';
import { declarationsOf, eventNamesOf } from '../../../src/tools/compile/types';
import { own, write } from '../cli/support';

class Chase extends Action {
  static meta = { type: 'chase' };
  onUpdate() {
    return true;
  }
}
const module = readTaskModule({ Chase, isHungry() {}, rate() {}, sight() {}, unused() {} });
const load = (variables, ...children) =>
  loadTree(
    { ...own({ type: 'sequence', children: [{ type: 'idle' }, ...children] }), variables },
    { registry: module.registry },
  );
const declare = (definition) => declarationsOf(definition, { tasks: { module, specifier: './tasks' } });
const waitFor = (event, ...store) => ({
  type: 'waitForEvent',
  params: { event, store: store.map((name) => name && { $var: name }) },
});

test.each([
  [{ initial: 3 }, 'number'],
  [{ initial: 3, type: 'any' }, 'unknown'],
  [{ initial: null }, 'unknown'],
  [{}, 'unknown'],
  [{ initial: null, type: 'seconds' }, 'number | null'],
  [{ min: 0 }, 'number | undefined'],
  [{ initial: 'a', choices: ['a', -1, true, { $number: 'Infinity' }] }, '"a" | -1 | true | number'],
  [{ initial: false, entity: true }, 'unknown'],
  [{ initial: [], entity: true }, 'unknown[]'],
  [{ initial: null, entity: true, type: 'count' }, 'number | null'],
  [{ initial: [] }, 'unknown[]'],
  [{ initial: [1, 'a', 2] }, '(number | string)[]'],
  [{ initial: [{ x: 1 }, { x: 2 }] }, '{ x: number }[]'],
  [{ initial: {} }, '{ [name: string]: unknown }'],
  [{ initial: { 'a b': null, on: { $event: 'hit' } } }, '{ "a b": unknown; on: unknown }'],
  [{ initial: { $fn: 'rate' } }, 'unknown'],
  [{ initial: { $fn: 'rate' }, type: 'count' }, 'number'],
])('the variable %j holds %s', (declaration, type) => {
  expect(declare(load({ it: declaration }))).toContain(`readonly it: Variable<${type}>;`);
});

test('a variable that the tree unsets may be unset', () => {
  const unset = { type: 'setVariable', params: { variable: { $var: 'it' }, value: null } };
  expect(declare(load({ it: { initial: 'a' } }, unset))).toContain('Variable<string | null>');
});

test('finds events by key and by name, in transitions and subtrees too', () => {
  const states = {
    type: 'states',
    params: { transitions: [{ to: 'A', on: 'alarm' }] },
    children: [{ type: 'idle', name: 'A' }],
  };
  const subtree = { type: 'subtree', tree: { name: 'Inner', root: { type: 'sendEvent', params: { event: 'done' } } } };
  expect(eventNamesOf(load({}, waitFor({ $event: 'hit' }), waitFor('hit'), states, subtree))).toEqual([
    'hit',
    'alarm',
    'done',
  ]);
});

test('an argument has a type only if its stores agree', () => {
  const variables = { damage: { initial: 0 }, label: { initial: '' } };
  const text = declare(load(variables, waitFor('hit', 'damage', 'damage'), waitFor('hit', null, 'label')));
  expect(text).toContain('hit: EventKey<[number, ...unknown[]]>');
});

const TASKS = `
import { Action, type Context } from 'ticktree/core';
import { variables } from './guard';
export class Chase extends Action<{ speed: number }> {
  key = variables.target;
  onUpdate() { return this.blackboard.get(variables.mood) === 'angry'; }
}
export const isHungry = (npc: { hunger: number }, context: Context) => npc.hunger > (context.get(variables.target) ?? 0);
export const rate = (_: string, npc: { taste: number }) => npc.taste;
export const sight = (_: unknown, context: Context<unknown, { fog: number }>) => context.world.fog;
export const unused = (npc: { wings: number }) => npc.wings;
`;
const GAME = `
import { CoreManager } from 'ticktree/core';
import guard, { events, variables } from './guard';
const npc = { speed: 1, hunger: 1, taste: 1 };
const manager = new CoreManager({ world: { fog: 1 } });
const tree = manager.spawn(guard, npc, { variables: { target: 5, 'a "b"\\u2028': 1 } });
tree.send(events.hit, 7);
manager.globals.set(variables.night, true);
manager.spawn(guard, npc, { variables: { target: 5, tragte: 1 } });
tree.blackboard.get(variables.renamed);
tree.blackboard.set(variables.mood, 'sad');
tree.send(events.hit, 'hard');
manager.spawn(guard, { hunger: 1, taste: 1 });
manager.spawn(guard, { speed: 1, taste: 1 });
manager.spawn(guard, { speed: 1, hunger: 1 });
new CoreManager({ world: {} }).spawn(guard, npc);
`;

test('TypeScript refuses just the mistakes of a game, whose tasks use the keys of their tree', () => {
  const definition = load(
    {
      target: { initial: null, type: 'count', description: 'Ends */ here?\n@deprecated No.' },
      mood: { initial: 'calm', choices: ['calm', 'angry'] },
      night: { initial: false, scope: 'global' },
      'a "b"\u2028': { initial: 0 },
      best: { initial: null },
    },
    { type: 'chase' },
    { type: 'condition', params: { run: { $fn: 'isHungry' } } },
    { type: 'wait', params: { seconds: { $expr: 'sight()' } } },
    { type: 'pickBest', params: { candidates: ['a'], store: { $var: 'best' }, score: { $fn: 'rate' } } },
    waitFor('hit', 'target'),
  );
  const paths = [write('guard.d.ts', declare(definition)), write('tasks.ts', TASKS), write('game.ts', GAME)];
  const program = ts.createProgram(paths, {
    strict: true,
    target: ts.ScriptTarget.ES2022,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    lib: ['lib.es2022.d.ts'],
    types: [],
    paths: { 'ticktree/core': [resolve('src/core.ts')] },
  });
  const files = paths.map((path) => program.getSourceFile(path));
  const [ofTree, ofTasks, ofGame] = files.map((file) =>
    [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(({ messageText }) =>
      ts.flattenDiagnosticMessageText(messageText, '\n'),
    ),
  );
  expect([ofTree, ofTasks]).toEqual([[], []]);
  const mistakes = [
    "'tragte' does not exist",
    "'renamed' does not exist",
    '"sad"',
    '"hard"',
    "'speed' is missing",
    "'hunger' is missing",
    "'taste' is missing",
    "'fog' is missing",
  ];
  expect(ofGame).toEqual(mistakes.map((text) => expect.stringContaining(text)));

  const checker = program.getTypeChecker();
  const variables = checker.tryGetMemberInModuleExports('variables', checker.getSymbolAtLocation(files[0]));
  const target = checker.getTypeOfSymbol(variables).getProperty('target');
  expect(ts.displayPartsToString(target.getDocumentationComment(checker))).toBe('Ends *\\/ here?\n&#64;deprecated No.');
  expect(target.getJsDocTags()).toEqual([]);
});
