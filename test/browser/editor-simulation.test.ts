import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { file, fn, task } from '../tools/editor/simulate/tree-data';
import { useBrowser } from './chromium';
import { startEditor } from './editor-server';

const browser = useBrowser();
const poll = (read) => expect.poll(read, { timeout: 15_000 });

async function simulate(options) {
  const server = await startEditor(options);
  const page = await browser.open(server.url);
  const setMode = (name) => page.getByRole('button', { name, exact: true }).click();
  await setMode('Simulate');
  const app = page.locator('.simulation');
  const node = (name) => app.getByRole('treeitem').filter({ has: page.getByText(name, { exact: true }) });
  return {
    ...{ server, page, app, node, setMode },
    inputs: app.getByRole('group', { name: 'Inputs' }),
    button: (name) => app.getByRole('button', { name, exact: true }),
    outcome: (name) => poll(() => node(name).getAttribute('data-outcome')),
    text: (selector) => poll(() => app.locator(selector).textContent()),
  };
}

test("flipping a condition aborts the demo guard's patrol, and the explanation says so", async () => {
  const guard = readFileSync('examples/demo/guard.tree.json', 'utf8');
  const { page, server, node, inputs, button, outcome, text, setMode } = await simulate({
    files: { 'guard.json': guard },
    tasks: 'examples/demo/tasks.ts',
  });
  await outcome('Patrol').toBe('running');
  await node('Patrol').click();
  await inputs.getByRole('switch', { name: 'Sees intruder' }).click();
  await outcome('Patrol').toBe('aborted');
  await text('.explanation').toMatch(/Patrol was aborted at [\d.]+ s by "Sees intruder", which turned true/);
  await inputs.getByRole('button', { name: 'Fail Whistle' }).click();
  await outcome('Chase').toBe('running');

  await button('Pause').click();
  await inputs.getByLabel('How Whistle ends').selectOption('Always succeeds');
  await node('Patrol').click();
  await page.keyboard.press('Delete');
  await setMode('Edit');
  await setMode('Simulate');
  await text('.clock').toContain('tick 0');
  await button('Advance').click();
  await outcome('Alert squad').toBe('success');
  expect(await node('Patrol').count()).toBe(1);
  expect(server.read('guard.json')).toBe(guard);
});

test('variables, events, time and breakpoints, by keyboard too', async () => {
  const root = task(
    'sequence',
    'Top',
    {},
    fn('waitUntil', 'Ready'),
    task('untilSuccess', 'Listen', {}, task('hasReceivedEvent', 'Heard', { params: { event: 'go' } })),
    task('wait', 'Nap', { params: { seconds: { $var: 'nap' } } }),
    task('log', 'Say', { params: { message: 'Awake' } }),
    fn('action', 'Work'),
  );
  const { page, app, node, button, outcome, text } = await simulate({
    files: { 'tree.json': file(root, { variables: { nap: { initial: 500 } } }) },
  });
  await outcome('Ready').toBe('running');
  await page.keyboard.press('p');
  await page.keyboard.press('r');
  await text('.clock').toBe('0.00 s tick 0');
  await app.getByLabel('Length of a tick').selectOption('1 s');
  await node('Ready').click();
  for (const key of ['.', 't', '.']) await page.keyboard.press(key);
  await text('.clock').toBe('2.00 s tick 2');
  await outcome('Listen').toBe('running');

  await button('Edit nap: 500').click();
  await app.getByLabel('Value of nap').fill('3');
  await page.keyboard.press('Enter');
  await app.getByRole('tab', { name: 'Events' }).click();
  await app.getByLabel('Event name').fill('go');
  await page.keyboard.press('Enter');
  await node('Work').click();
  await page.keyboard.press('b');
  await app.getByLabel('Seconds to advance').fill('60');
  await page.keyboard.press('Enter');
  await text('.mode').toBe('Breakpoint: Work started');
  await text('.clock').toBe('6.00 s tick 6');
  await text('.lines').toBe('Awake6.00 s');

  await node('Work').click();
  await page.keyboard.press(',');
  await text('.clock').toBe('5.00 s tick 5');
  await page.keyboard.press('s');
  await text('.clock').toBe('6.00 s tick 6');
  await page.keyboard.press('.');
  await text('.banner').toContain('The tree has succeeded.');
});

test('an error is shown and can be restarted from, and names stay text', async () => {
  const name = '<img src=x onerror=alert(1)>';
  const root = task(
    'sequence',
    'Top',
    {},
    task('wait', name, { params: { seconds: { $var: 'nap' } } }),
    fn('action', name),
  );
  const { page, app, inputs, button, text } = await simulate({
    files: { 'tree.json': file(root, { variables: { nap: { initial: { $fn: 'makeNap' } } } }) },
  });
  await text('.banner').toContain(name);
  await text('.banner').toContain('It comes from the variable "nap"');
  await button('Run again').click();
  await button('Edit nap: undefined').click();
  await app.getByLabel('Value of nap').fill('0');
  await page.keyboard.press('Enter');
  await button('Resume').click();
  await inputs.getByRole('button', { name: `Fail ${name}` }).click();
  await text('.banner').toContain('The tree has failed.');
  expect(await page.locator('img').count()).toBe(0);
});

test('it runs a subtree file', async () => {
  const { inputs, outcome } = await simulate({
    files: {
      'tree.json': file(task('subtree', 'Part', { ref: 'parts/rest.json' })),
      'parts/rest.json': file(fn('action', 'Rest')),
    },
  });
  await inputs.getByRole('button', { name: 'Succeed Rest' }).click();
  await outcome('Part').toBe('success');
});

test('it runs an MDSL file', async () => {
  const { inputs, outcome } = await simulate({
    files: { 'tree.mdsl': 'root { selector { action [Eat] while(IsHungry) action [Nap] } }' },
  });
  await outcome('Eat while(IsHungry)').toBe('running');
  await inputs.getByRole('switch').click();
  await outcome('Nap').toBe('running');
});

test('a tree with errors says what to fix', async () => {
  const { text } = await simulate({ files: { 'tree.json': file(task('sequence', 'Top', {}, task('wait', 'Nap'))) } });
  await text('.cannot-run').toContain('Tree > Top > Nap: "seconds" is required.');
});

test('both modes number tasks alike and share the selection and the folds, which outlast a reload', async () => {
  const inner = { name: 'Inner', root: task('sequence', 'Steps', {}, task('idle', 'Rest')) };
  const later = task('sequence', 'Later', {}, task('idle', 'Hidden'));
  const root = task('sequence', 'Top', {}, task('subtree', 'Part', { tree: inner }), task('idle', 'After'), later);
  const { page, node, setMode } = await simulate({ files: { 'tree.json': file(root) } });
  const shown = (selector = '') =>
    poll(async () => (await page.locator(`.task${selector}:visible :is(.order, .name)`).allTextContents()).join(' '));
  const drawn = (name) => page.locator('.canvas .name').getByText(name, { exact: true });
  await shown().toBe('1 Top 2 Part 1 Steps 2 Rest 3 After 4 Later 5 Hidden');
  await node('Later').locator('[data-fold]').click();
  await node('After').click();
  await setMode('Edit');
  await shown().toBe('1 Top 2 Part 3 After 4 Later');
  await shown('[aria-selected=true]').toBe('3 After');

  await page.reload();
  await shown().toBe('1 Top 2 Part 3 After 4 Later');
  await drawn('Part').dblclick();
  await drawn('Rest').click();
  await setMode('Simulate');
  await node('Rest').waitFor();
  await shown('[aria-selected=true]').toBe('2 Rest');
  await node('Steps').click();
  await setMode('Edit');
  await shown('[aria-selected=true]').toBe('1 Steps');
  await page.keyboard.press('b');
  await setMode('Simulate');
  await shown().toBe('1 Top 2 Part 1 Steps 2 Rest 3 After 4 Later');
});
