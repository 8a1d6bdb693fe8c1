import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { folder, own, ticktree, write } from './support';

const waiting = (seconds) => ({
  ...own({ type: 'wait', params: { seconds: { $var: 'rest' } } }),
  variables: { rest: { initial: seconds } },
});
const read = (path) => readFileSync(path, 'utf8');

test('it writes a module and its declarations, and --check tells when either is out of date', async () => {
  const file = write('a/tree.json', waiting(1));
  const [out, types] = ['tree.js', 'tree.d.ts'].map((name) => join(folder, 'a', name));
  const check = () => ticktree('compile', file, '--out', out, '--check');
  expect(await check()).toMatchObject({ code: 1, err: expect.stringContaining('tree.js: missing') });
  expect(existsSync(out)).toBe(false);
  expect(await ticktree('compile', file, '--out', out)).toEqual({ code: 0, out: `${out}: written\n`, err: '' });
  expect(read(types)).toContain('readonly rest: Variable<number>');

  write('a/tree.js', `\ufeff${read(out).replaceAll('\n', '\r\n')}`);
  expect((await check()).code).toBe(0);
  const { mtimeMs } = statSync(out);
  expect((await ticktree('compile', file, '--out', out)).out).toContain('up to date');
  expect(statSync(out).mtimeMs).toBe(mtimeMs);

  write('a/tree.d.ts', read(types).replace('rest', 'nap'));
  expect(await check()).toMatchObject({ code: 1, err: expect.stringContaining('tree.d.ts: out of date') });
  write('a/tree.json', waiting(2));
  expect((await check()).err).toContain('tree.js: out of date');
  await ticktree('compile', file, '--out', out);
  expect((await check()).code).toBe(0);
});

test('the module is the same in any folder, and a .ts has no declarations beside it', async () => {
  for (const name of ['b', 'c/d']) {
    await ticktree('compile', write(`${name}/tree.json`, waiting(1)), '--out', join(folder, name, 'tree.ts'));
  }
  expect(read(join(folder, 'b/tree.ts'))).toBe(read(join(folder, 'c/d/tree.ts')));
  expect(existsSync(join(folder, 'b/tree.d.ts'))).toBe(false);
});

test.each(['mine.js', 'mine.d.ts'])('it writes nothing if %s is not its own', async (name) => {
  const mine = write(`${name}-folder/${name}`, 'export const mine = 1;');
  const out = join(folder, `${name}-folder/mine.js`);
  const result = await ticktree('compile', write('tree.json', waiting(1)), '--out', out);
  expect(result).toMatchObject({ code: 2, err: expect.stringContaining('this command did not write it') });
  expect([read(mine), existsSync(out)]).toEqual(['export const mine = 1;', name === 'mine.js']);
});

test.each([
  [[], 'needs --out'],
  [['--out', 'tree.d.ts'], 'must be a .js'],
  [['--out', 'tree.cjs'], 'must be a .js'],
  [['--out', join(folder, 'x.js'), '--keys', '--tasks', 'tasks.js'], 'leave out --tasks'],
  [['--out', join(folder, 'x.js'), '--tasks', 'c#/tasks.js'], 'without "#"'],
  [['--out', join(folder, 'nowhere/x.js')], 'no such file or folder'],
])('%j is refused', async (args, message) => {
  const result = await ticktree('compile', write('tree.json', waiting(1)), ...args);
  expect(result).toMatchObject({ code: 2, err: expect.stringContaining(message) });
});

test('a failure leaves no module, or the old one', async () => {
  const file = write('e/tree.json', own({ type: 'chase' }));
  const tasks = write('e/tasks.mjs', 'export const eat = () => true;');
  const out = join(folder, 'e/tree.js');
  const compile = () => ticktree('compile', file, '--out', out, '--tasks', tasks);
  expect(await compile()).toMatchObject({ code: 1, err: expect.stringMatching(/tree\.json:1:\d+: error/) });
  expect(existsSync(out)).toBe(false);
  const old = '// Written by ticktree compile of another version';
  write('e/tree.js', old);
  expect([(await compile()).code, read(out)]).toEqual([1, old]);
});

test("tasks can import the tree's keys, from the first compile on, and a game can import either first", async () => {
  const file = write('f/tree.json', {
    ...own({ type: 'heal', params: { amount: { $expr: 'bonus() * 2' } } }),
    variables: { health: { initial: 1 } },
  });
  const tasks = write(
    'f/tasks.js',
    `import { Action, param } from 'ticktree/core';
    import { variables } from './tree.js';
    export const bonus = () => 3;
    export class Heal extends Action {
      static meta = { type: 'heal' };
      amount = param(0);
      onUpdate() {
        this.blackboard.set(variables.health, this.blackboard.get(variables.health) + this.amount.value);
        return true;
      }
    }`,
  );
  expect(await ticktree('compile', file, '--out', join(folder, 'f/tree.js'), '--tasks', tasks)).toMatchObject({
    code: 0,
  });

  const imports = ["import definition, { variables } from './tree.js';", "import { Heal } from './tasks.js';"];
  const alias = {
    'ticktree/core': './src/core.ts',
    'ticktree/compiled': './src/data/compiled/index.ts',
  };
  for (const order of [imports, imports.toReversed()]) {
    const game = write(
      'f/game.js',
      `${order.join('\n')}
      import { CoreManager } from 'ticktree/core';
      const manager = new CoreManager();
      const tree = manager.spawn(definition, {});
      manager.update(1);
      console.log(Heal.meta.type, String(tree.blackboard.get(variables.health)), String(tree.definition === definition));`,
    );
    const tsconfigRaw = { compilerOptions: { useDefineForClassFields: false } };
    const [{ text }] = buildSync({ entryPoints: [game], bundle: true, write: false, alias, tsconfigRaw }).outputFiles;
    expect(execFileSync(process.execPath, { input: text, encoding: 'utf8' })).toBe('heal 7 true\n');
  }
});
