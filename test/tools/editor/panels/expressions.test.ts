import { describe, expect, it } from 'vitest';
import { TaskRegistry } from '../../../../src/data';
import { paletteOf } from '../../../../src/tools/server/editor/palette';
import { branchOf, extract, graft } from '../../../../src/tools/editor/document/branches';
import { renameShared, usersOf } from '../../../../src/tools/editor/document/shared-variables';
import { dataOf, documentOf } from '../../../../src/tools/editor/document/tree-document';
import { renameVariable, usesOf } from '../../../../src/tools/editor/document/variable-edits';
import { namesOfInline } from '../../../../src/tools/editor/document/variable-reach';
import { accept, completionAt } from '../../../../src/tools/editor/panels/completion';
import { asExpression, mistakeIn, offersFor } from '../../../../src/tools/editor/panels/expression-help';
import { bindingShape, fits, initialShape, shapeOf } from '../../../../src/tools/editor/panels/shapes';
import { requireInRange } from '../../../../src/tools/editor/panels/values';
import { $, declared, file, open, sequence, tree, wait } from './support';

const palette = paletteOf(new TaskRegistry().add('canSee', () => true));
const waitFor = (text) => wait({ $expr: text });

describe('the variables in an expression', () => {
  it.each([
    ['hp / max(hp, agent.hp) + f("hp")', 'life', 'life / max(life, agent.hp) + f("hp")'],
    ['hp<3', 'hit points', '`hit points`<3'],
    ['hp + 1', 'or', '`or` + 1'],
    ['(hp + ', 'life', '(life + '],
  ])('are renamed in %s', (text, to, expected) => {
    const renamed = renameVariable(open(declared('hp'), waitFor(text)), 'hp', to);
    expect(dataOf(renamed)).toEqual(file(declared(to), waitFor(expected)));
  });

  it('are renamed in an inline tree, unless its task binds them', () => {
    const inline = (name, bind) => ({ type: 'subtree', bind, tree: tree(declared(name), waitFor(`${name} * 2`)) });
    const before = open(declared('hp'), sequence(inline('hp'), inline('hp', { hp: 1 })));
    expect(dataOf(renameVariable(before, 'hp', 'life')).root).toEqual(
      sequence(inline('life'), inline('hp', { hp: 1 })),
    );
  });

  it('cannot be renamed to a name that an expression already uses', () => {
    const document = open(declared('hp'), sequence(waitFor('hp'), waitFor('time + typo')));
    expect(() => renameVariable(document, 'hp', 'time')).toThrow('the built-in "time"');
    expect(() => renameVariable(document, 'hp', 'typo')).toThrow('the two would become one');
  });

  it('include a built-in name only in a tree that declares it', () => {
    const inner = { type: 'subtree', tree: tree(declared('hp'), waitFor('time + hp')) };
    const renamed = renameVariable(open(declared('time'), sequence(waitFor('time'), inner)), 'time', 'delay');
    expect(dataOf(renamed).root).toEqual(sequence(waitFor('delay'), inner));
    expect(namesOfInline(inner.tree)).toEqual(['hp']);
  });

  it('count as uses, in a subtree file too', () => {
    const transitions = [{ to: 'idle', when: { $expr: 'a > agent.b' } }];
    const machine = { type: 'states', params: { transitions }, children: [{ type: 'subtree', ref: 'inner.json' }] };
    const document = open(declared('a', 'b', 'c'), machine);
    const around = { path: 'tree.json', files: new Map([['inner.json', file(declared('c'), waitFor('c + 1'))]]) };
    expect([...usesOf(document).keys()]).toEqual(['a']);
    expect([...usersOf(document, 'c', around).values()]).toEqual([['inner.json']]);
    expect(renameShared(document, 'c', 'd', around).root.children[0].fields.bind).toEqual({ c: $('d') });
  });

  it('go with a branch that is copied or extracted, with what they state', () => {
    const variables = { a: { initial: 1, type: 'count', max: 3 }, time: {}, rage: {}, unused: {} };
    const weights = [{ $expr: 'rage * 2' }];
    const document = open(variables, {
      type: 'weightedSelector',
      params: { weights },
      children: [waitFor('a + time')],
    });
    const [task] = document.root.children;
    const copy = documentOf(dataOf(branchOf(document, task)));
    const other = open(undefined, { type: 'weightedSelector', children: [wait(1)] });
    const pasted = dataOf(graft(other, palette, copy, { at: 'after', key: other.root.children[0].key }));
    expect(pasted.variables).toEqual({ a: variables.a, time: {}, rage: {} });
    expect(pasted.root.params.weights).toEqual([1, ...weights]);
    expect(extract(document, task.key, 'tree.json', 'part.json').data.variables).toEqual({ a: variables.a, time: {} });
  });
});

describe('the form', () => {
  const shape = (type, name) => {
    const entry = palette.tasks.find((task) => task.type === type);
    const document = open(undefined, { type });
    return shapeOf(
      entry.params.find((param) => param.name === name),
      entry,
      document.root,
      document,
    );
  };
  const variables = {
    health: { initial: 5 },
    'max health': { initial: { $number: 'Infinity' } },
    mood: { choices: ['calm'] },
    made: { initial: { $fn: 'canSee' } },
  };
  const document = open(variables, waitFor('agent.speed'));

  it('offers an expression where a value is read, and not where one is written', () => {
    const { input, weight } = shape('pickBest', 'considerations').item.fields;
    const read = [
      shape('wait', 'seconds'),
      shape('guard', 'run'),
      shape('weightedSelector', 'weights').item,
      input.shape,
      weight.shape,
    ];
    const others = [
      shape('setVariable', 'variable'),
      shape('hasReceivedEvent', 'store').item,
      shape('do', 'run'),
      bindingShape({}),
    ];
    expect(read.filter(({ forms }) => !forms.includes('expression'))).toEqual([]);
    expect(others.filter(({ forms }) => forms.includes('expression'))).toEqual([]);
  });

  it.each([
    ['wait', 'seconds', '1 + helth', 'helth'],
    ['wait', 'seconds', 'health > 1', 'health > 1'],
    ['wait', 'seconds', '`max health` - made + later()', undefined],
    ['guard', 'run', 'mood == "clam"', '"clam"'],
    ['guard', 'run', 'health = 1', '='],
    ['guard', 'run', 'candidate.hp', 'candidate'],
    ['pickBest', 'score', 'candidate.hp', undefined],
  ])('for the %s param %s, underlines in %s: %s', (type, name, text, underlined) => {
    const mistake = mistakeIn(text, { document, palette, asks: shape(type, name).asks });
    expect(mistake && text.slice(mistake.start, mistake.end)).toBe(underlined);
  });

  it.each([
    ['1 + hea| > 2', '1 + health| > 2'],
    ['he|lth', 'health|'],
    ['`max h| + 1', '`max health`| + 1'],
    ['cans|', 'canSee(|'],
    ['ma|(1, 2)', '`max health`|(1, 2)'],
    ['max|(1, 2)', 'max(|1, 2)'],
    ['agent.s|', 'agent.speed|'],
    ['mood == "hea|', undefined],
    ['1|', undefined],
  ])('completes %s to %s', (typed, expected) => {
    const text = typed.replace('|', '');
    const completion = completionAt(text, typed.indexOf('|'), offersFor({ document, palette }, text));
    const next = completion.offers[0] && accept(text, completion, completion.offers[0]);
    expect(next && `${next.text.slice(0, next.caret)}|${next.text.slice(next.caret)}`).toBe(expected);
  });

  it('starts an expression from the value that it replaces', () => {
    expect([0.5, 'a', $('max health'), [1]].map((value) => asExpression(value)?.$expr)).toEqual([
      '0.5',
      '"a"',
      '`max health`',
      undefined,
    ]);
  });

  it("fits a variable's controls to what it states", () => {
    expect(initialShape({ type: 'count', min: 1 })).toMatchObject({
      forms: ['number', 'function'],
      type: 'count',
      min: 1,
    });
    expect(bindingShape({ choices: ['a', 'b'] })).toMatchObject({ forms: ['choice', 'variable'], choices: ['a', 'b'] });
    expect(bindingShape({ max: 3 })).toMatchObject({ forms: ['number', 'variable'], max: 3 });
    const declarations = [{ type: 'string' }, { type: 'seconds' }, { type: 'any', initial: 'a' }, { choices: ['a'] }];
    expect(declarations.map((each) => fits(each, shape('wait', 'seconds')))).toEqual([false, true, true, false]);
    expect(() => requireInRange(4, 'damage', 1, 3)).toThrow('from 1 to 3');
  });
});
