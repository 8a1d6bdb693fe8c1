import { expect, test } from 'vitest';
import { guardFile } from '../tools/editor/states-data';
import { useBrowser } from './chromium';
import { startEditor } from './editor-server';

const browser = useBrowser();

async function edit() {
  const server = await startEditor({ files: { 'tree.json': guardFile() } });
  const page = await browser.open(server.url);
  const form = page.locator('.form:visible');
  const node = (name) =>
    page.locator('[role=treeitem]:visible').filter({ has: page.locator(`.name:text-is("${name}")`) });
  return {
    ...{ page, node },
    field: (label) => form.getByLabel(label, { exact: true }),
    button: (name) => form.getByRole('button', { name }),
    select: (name) => node(name).locator('.name').click(),
    /** Saves, and polls the file's transitions. */
    saved: () =>
      expect.poll(async () => {
        await page.keyboard.press('Control+s');
        return JSON.parse(server.read('tree.json')).root.params.transitions;
      }),
  };
}

test('a transition is added, filled in, moved and deleted in the form', async () => {
  const { node, field, button, select, saved } = await edit();
  const given = guardFile().root.params.transitions;
  await select('Flee');
  await button('Add a transition').click();
  await field('to').selectOption({ label: 'Fight' });
  await field('from 2').selectOption({ label: 'Patrol' });
  await field('after').pressSequentially('1.5');
  await field('on').pressSequentially('cornered');
  await button('Compare a variable').click();
  await field('variable').selectOption({ label: 'health' });
  await field('operator').selectOption({ label: '>' });
  await field('value').pressSequentially('10');
  const added = {
    from: ['Flee', 'Patrol'],
    to: 'Fight',
    on: { $event: 'cornered' },
    when: [{ $var: 'health' }, '>', 10],
    after: 1.5,
  };
  await saved().toEqual([...given, added]);
  expect(await node('Flee').innerText()).toContain('→ Fight on "cornered" after 1.5 s when $health > 10');

  await button('Earlier').click();
  await saved().toEqual([...given.slice(0, 3), added, given[4], given[3]]);
  await button('Delete').click();
  await saved().toEqual([...given.slice(0, 3), given[4], given[3]]);
});

test('typing a name through that of another state does not mix their transitions, and undo brings a deleted state back', async () => {
  const { page, field, select, saved } = await edit();
  const renamed = JSON.parse(JSON.stringify(guardFile().root.params.transitions).replaceAll('Fight', 'Fleece'));
  await select('Fight');
  await field('Name').press('Control+a');
  await field('Name').pressSequentially('Fleece');
  await saved().toEqual(renamed);

  await select('Fleece');
  await page.keyboard.press('Delete');
  await saved().toHaveLength(2);
  await page.getByText('3 transitions have lost their state').waitFor();
  await page.keyboard.press('Control+z');
  await saved().toEqual(renamed);
});

test('a simulation marks the transition that was taken, and explains the others', async () => {
  const { page, node, select } = await edit();
  await page.getByRole('button', { name: 'Simulate' }).click();
  await page.getByRole('switch', { name: 'Brain: seesEnemy' }).first().click();
  await expect
    .poll(() => node('Patrol').locator('[data-taken]').allInnerTexts())
    .toEqual([expect.stringContaining('seesEnemy()')]);
  expect(await page.locator('.transition.taken:visible').count()).toBe(1);
  await select('Flee');
  await expect
    .poll(() => page.locator('.explanation').innerText())
    .toContain('Transition 5, to "Flee", waits for "Fight" to fail.');
});

test('wrapping states keeps the transitions between them in a new machine, and the page says what changed', async () => {
  const { page, node, select, saved } = await edit();
  await select('Fight');
  await node('Flee')
    .locator('.name')
    .click({ modifiers: ['Control'] });
  await page.keyboard.press('w');
  await page.keyboard.type('states');
  await page.keyboard.press('Enter');
  await page.getByText('"Fight", "Flee" are now one state').waitFor();
  await saved().toMatchObject([{ to: 'Fight' }, { to: 'Fight' }, { to: 'Fight' }, { from: ['Fight'], to: 'Patrol' }]);
  expect(await page.locator('[role=treeitem]:visible').getByText('→ Flee on failure').count()).toBe(1);
});
