import type { Locator } from 'playwright-core';
import { expect, test } from 'vitest';
import { loadTree, TaskRegistry } from '../../src/data';
import { $, declared, file, sequence, wait } from '../tools/editor/panels/support';
import { useBrowser } from './chromium';
import { startEditor } from './editor-server';

const browser = useBrowser();
const exact = { exact: true };
const named = (name, task) => ({ ...task, name });

async function edit(data, otherFiles = {}, tasks?: string) {
  const server = await startEditor({ files: { 'tree.json': data, ...otherFiles }, tasks });
  const page = await browser.open(server.url);
  const form = page.locator('.form:visible');
  const saved = () => JSON.parse(server.read('tree.json'));
  return {
    ...{ page, form, server },
    field: (label) => form.getByLabel(label, exact),
    button: (name) => form.getByRole('button', { name, exact: true }),
    tab: (name) => page.getByRole('tab', { name }).click(),
    select: (name) => page.getByRole('treeitem').getByText(name, exact).click(),
    async undo() {
      await page.getByRole('tree').focus();
      await page.keyboard.press('Control+z');
    },
    /** Saves, and polls a part of the file. */
    save: (part = (all) => all) =>
      expect.poll(async () => {
        await page.keyboard.press('Control+s');
        return part(saved());
      }),
  };
}

async function retype(field: Locator, text: string) {
  await expect.poll(() => field.isEditable()).toBe(true);
  await field.press('Control+a');
  await field.pressSequentially(text);
}

test("a rename reaches the file's variants, and so does its undo", async () => {
  const make = (name) => file({ [name]: { initial: 2 } }, wait($(name)));
  const elite = {
    format: 'ticktree',
    version: 1,
    name: 'Elite',
    extends: 'tree.json',
    variables: { nap: { initial: 1 } },
  };
  const { page, form, field, tab, undo } = await edit(make('nap'), { 'elite.json': elite });
  await tab('Variables');
  await form.getByRole('button', { name: 'nap' }).click();
  await retype(field('Variable name'), 'doze');
  await page.getByText('The variable is now "doze" in elite.json too.').waitFor();
  expect(await page.locator('.save-state').textContent()).toContain('2 unsaved files');
  await undo();
  await expect.poll(() => page.locator('.save-state').textContent()).toContain('Saved');
});

test('a rename is followed by its uses, refuses a clash, and is one step of undo', async () => {
  const make = (name) =>
    file(
      { [name]: { initial: 2 }, pause: {} },
      sequence(wait($(name)), { type: 'subtree', ref: 'rest.json', bind: { length: $(name) } }),
    );
  const { form, field, tab, undo, save } = await edit(make('nap'), { 'rest.json': file(declared('length'), wait(1)) });
  await tab('Variables');
  await form.getByRole('button', { name: 'nap' }).click();
  await retype(field('Variable name'), 'pause');
  expect(await form.getByRole('alert').textContent()).toContain('There is already a variable "pause"');
  await save().toEqual(make('nap'));
  await field('Variable name').pressSequentially(' time');
  expect(await form.locator('.note').textContent()).toContain('may still use "nap"');
  await save().toEqual(make('pause time'));
  await undo();
  await save().toEqual(make('nap'));
  await retype(field('Variable name'), 'doze');
  await save().toEqual(make('doze'));
  await undo();
  await save().toEqual(make('nap'));
});

test('a variable is followed into a subtree file, takes the entity mark, and is named with Enter', async () => {
  const part = { type: 'subtree', name: 'Flee', ref: 'flee.json' };
  const { page, form, field, button, select, tab, save } = await edit(
    file({ health: { initial: 50 } }, sequence(part, named('Nap', wait(1)))),
    { 'flee.json': file({ health: { initial: 1 } }, wait($('health'))) },
  );
  await tab('Variables');
  await form.getByRole('button', { name: 'health' }).click();
  await expect.poll(() => field('Uses').textContent()).toBe('2. Flee in flee.json');
  await retype(field('Variable name'), 'hp');
  await field('Holds an entity').check();
  await save(({ variables, root }) => [variables, root.children[0].bind]).toEqual([
    { hp: { initial: 50, entity: true } },
    { health: $('hp') },
  ]);

  await select('Nap');
  await field('Give seconds as').selectOption('Variable');
  await button('New variable for seconds').click();
  await page.keyboard.type('pause\n');
  expect(await field('seconds').evaluate((menu) => [menu.matches(':focus'), menu.matches(':open')])).toEqual([
    true,
    false,
  ]);

  await select('Flee');
  await page.getByRole('button', { name: 'Open the subtree' }).click();
  await page.getByRole('treeitem').getByText('wait', exact).waitFor();
  await tab('Variables');
  await form.getByRole('button', { name: 'health' }).click();
  expect(await form.getByRole('note').textContent()).toContain(
    'when tree.json runs this tree: that file binds it to its variable "hp"',
  );
});

test('deleting a variable shows its uses first, and they lead to the task', async () => {
  const name = '<img src=x onerror=alert(1)>';
  const root = sequence(named('Doze', wait($(name))));
  const { form, field, button, tab, save } = await edit(file(declared(name), root));
  await tab('Variables');
  await field('New variable').fill('__proto__');
  await field('New variable').press('Enter');
  await field('Initial value').fill('inf');
  await field('Scope').selectOption({ index: 1 });
  await form.getByRole('button', { name }).click();
  await button('2. Doze').click();
  expect(await field('Name').inputValue()).toBe('Doze');

  await tab('Variables');
  expect(await form.getByRole('button', { name }).getAttribute('aria-expanded')).toBe('true');
  await button('Delete variable').dblclick();
  expect(await form.getByRole('alert').textContent()).toContain('used by the task above');
  await button('Delete anyway').click();
  await save(({ variables }) => JSON.stringify(variables)).toBe(
    '{"__proto__":{"initial":{"$number":"Infinity"},"scope":"global"}}',
  );
  await tab('Task');
  await expect.poll(() => form.getByRole('status').textContent()).toContain(`"${name}" is not in "variables"`);
  await button('Declare').click();
  await expect.poll(() => form.getByRole('status').textContent()).toBe('');
});

test('typing stays with its task, through a change of selection and a save', async () => {
  const { page, form, field, select, undo, save } = await edit(
    file(undefined, sequence(named('One', wait(1)), named('Two', wait(2)))),
  );
  const seconds = ({ root }) => root.children.map(({ params }) => params.seconds);
  await select('One');
  await retype(field('seconds'), '3.');
  await save(seconds).toEqual([3, 2]);
  await page.keyboard.type('50x');
  expect(await form.getByRole('alert').textContent()).toContain('must be a number of seconds');
  await select('Two');
  expect(await field('seconds').inputValue()).toBe('2');
  await retype(field('seconds'), '7');
  await select('One');
  expect(await field('seconds').inputValue()).toBe('3.50x');
  await field('seconds').press('Escape');
  expect(await field('seconds').inputValue()).toBe('1');
  await save(seconds).toEqual([1, 7]);
  await undo();
  await select('Two');
  expect(await field('seconds').inputValue()).toBe('2');
});

test('lists, new variables, task references, bindings and settings reach the file', async () => {
  const children = [
    { type: 'hasReceivedEvent' },
    { type: 'interrupt', children: [{ type: 'subtree', ref: 'rest.json' }] },
    { type: 'triggerInterrupt' },
  ];
  const { page, field, button, select, tab, save } = await edit(file({}, { type: 'weightedSelector', children }), {
    'rest.json': file(declared('length'), wait($('length'))),
  });
  await select('weightedSelector');
  await field('1. hasReceivedEvent').pressSequentially('10');
  await field('2. interrupt').fill('4');
  await field('Give 2. interrupt as').selectOption('Variable');
  await button('New variable for 2. interrupt').click();
  await page.keyboard.type('odds\n');
  await select('hasReceivedEvent');
  await field('event').fill('hit');
  await button('Add to store').click();
  await button('Add to store').click();
  await field('store 2').selectOption('odds');
  await field('maxAge').fill('3');
  await button('Reset maxAge').click();
  await select('triggerInterrupt');
  await field('target').selectOption('3. interrupt');
  await select('interrupt');
  await retype(field('Id'), 'door');
  await field('Instant').uncheck();
  await select('rest.json');
  await field('length').selectOption('odds');
  await tab('Tree');
  await field('Tree name').fill('Dice');
  await field('Restart when complete').check();
  await save().toEqual({
    ...file(
      { odds: { initial: 4 } },
      {
        type: 'weightedSelector',
        params: { weights: [10, $('odds'), 1] },
        children: [
          { ...children[0], params: { event: { $event: 'hit' }, store: [null, $('odds')] } },
          {
            ...{ type: 'interrupt', id: 'door', instant: false },
            children: [{ type: 'subtree', ref: 'rest.json', bind: { length: $('odds') } }],
          },
          { ...children[2], params: { target: 'door' } },
        ],
      },
    ),
    name: 'Dice',
    settings: { restartWhenComplete: true },
  });
});

test('a task of an unknown type keeps all that it has', async () => {
  const task = { type: 'castSpell', kind: 'action', params: { power: 1 }, layout: { x: 1 }, future: [true] };
  const { form, field, select, save } = await edit(file(undefined, task));
  await select('castSpell');
  await field('Params as JSON').fill('[1]');
  expect(await form.getByRole('alert').textContent()).toContain('Params are an object');
  await field('Params as JSON').fill('{"power": 2}');
  await save(({ root }) => root).toEqual({ ...task, params: { power: 2 } });
});

/** What a user would type in a required field. */
const TEXTS = new Map([
  ['A number', '1'],
  ['Text', 'text'],
  ['The name of a function', 'run'],
  ['The name of an event', 'hit'],
  ['The path of a tree file', 'rest.json'],
]);

test("every built-in task's form can be filled to a tree without errors", { timeout: 400_000 }, async () => {
  const registry = new TaskRegistry().add('run', () => true);
  const idle = { type: 'idle' };
  const CHILDREN = { composite: [idle, idle], decorator: [idle], guard: [idle] };
  const children = registry.tasks.map(({ type, kind }) => ({ type, children: CHILDREN[kind] }));
  const rest = file({}, wait(1));
  const { page, form, field, button, save, server } = await edit(file({}, sequence(...children)), {
    'rest.json': rest,
  });
  const focusTree = () => page.getByRole('tree').focus();
  await focusTree();
  await page.keyboard.press('Home');
  await page.keyboard.press('ArrowRight');
  for (const { type, children: below = [] } of children) {
    await expect.poll(() => form.locator('h2').textContent()).toBe(type);
    for (const control of await form.locator('[aria-required=true]').all()) {
      const [label, prompt] = await control.evaluate((box) => [box.ariaLabel, box.getAttribute('placeholder')]);
      const maker = field(`New variable for ${label}`);
      if (prompt !== null) await control.fill(TEXTS.get(prompt)!);
      else if (await maker.count()) await maker.press('Enter');
      else await control.selectOption({ index: 1 });
    }
    if (type === 'patrol') await field('Add to waypoints').click();
    if (type === 'patrol') await field('waypoints 1').fill('{"x": 1, "y": 2}');
    if (type === 'states') await button('Add a transition').click();
    if (type === 'utility') await field('run').fill('run');
    if (type === 'sync') await field('property').fill('health');
    if (/^(re)?startTree|stopTree$/.test(type)) await field('ownAgent').check();
    await focusTree();
    for (let step = 0; step <= below.length; step++) await page.keyboard.press('ArrowDown');
  }
  await field('Comment').fill('The last one');
  await save(({ root }) => root.children.at(-1).comment).toBe('The last one');
  const definition = loadTree(server.read('tree.json'), { registry, resolve: () => rest });
  expect(definition.root.children).toHaveLength(children.length);
});

test('negates a guard, and edits a list of references', async () => {
  const tasks = `import { Action, taskRefs } from 'ticktree';
    import { TaskRegistry } from 'ticktree/data';
    class Knock extends Action { doors = taskRefs(Action); onUpdate() { return true; } }
    export default new TaskRegistry().add({ knock: Knock });`;
  const guard = { type: 'blackboardGuard', params: { variable: $('home') }, children: [{ type: 'knock' }] };
  const root = { type: 'sequence', children: [guard, named('Front', wait(1)), named('Back', wait(1))] };
  const { page, field, button, select, save } = await edit(
    file(declared('home'), root),
    { 'tasks.mts': tasks },
    'tasks.mts',
  );
  await select('blackboardGuard');
  await field('Negate').check();
  await page.getByRole('treeitem').getByText('negated, $home isSet').waitFor();
  await select('knock');
  await field('Add to doors').selectOption('4. Front');
  await field('Add to doors').selectOption('5. Back');
  await field('Add to doors').selectOption('5. Back');
  await field('doors 3').selectOption('4. Front');
  await button('Remove doors 1').click();
  await save((all) => all.root.children[0]).toEqual({
    ...guard,
    negate: true,
    children: [{ type: 'knock', kind: 'action', params: { doors: ['back', 'front'] } }],
  });
});
