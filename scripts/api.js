// Writes the API report (api/) and the API reference (docs/api/) from the built declarations.
// With --check it writes nothing, and fails if either differs from what is there.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { readApi } from './api/read-api.js';
import { indexPage, referencePage } from './api/reference.js';
import { reportPage } from './api/report.js';

const FOLDERS = ['api', 'docs/api'];

function fail(message) {
  console.error(message);
  process.exitCode = 1;
}

function showDifference(path, text) {
  const labels = ['--label', path, '--label', `${path}, as built`];
  const { stdout } = spawnSync('diff', ['-u', ...labels, path, '-'], { input: text, encoding: 'utf8' });
  fail(stdout || `${path} differs.`);
}

function check(pages, strays) {
  const stale = [...pages].filter(([path, text]) => !existsSync(path) || readFileSync(path, 'utf8') !== text);
  for (const [path, text] of stale) {
    if (existsSync(path)) showDifference(path, text);
    else fail(`${path} is missing.`);
  }
  for (const path of strays) fail(`${path} belongs to no entry.`);
  if (stale.length + strays.length > 0)
    fail('If the build is fresh and this is meant, run `npm run update:api` and commit the result.');
  else console.log('The API report and the reference match the build.');
}

function update(pages, strays) {
  for (const folder of FOLDERS) mkdirSync(folder, { recursive: true });
  for (const [path, text] of pages) writeFileSync(path, text);
  for (const path of strays) rmSync(path);
}

const { api, problems } = readApi();
problems.forEach(fail);

const pages = new Map([['docs/api/README.md', indexPage(api)]]);
for (const entry of api) {
  pages.set(`api/${entry.name}.md`, reportPage(entry));
  pages.set(`docs/api/${entry.name}.md`, referencePage(entry));
}
for (const [path, text] of pages)
  pages.set(path, await format(text, { ...(await resolveConfig(path)), parser: 'markdown' }));

const strays = FOLDERS.filter(existsSync)
  .flatMap((folder) => readdirSync(folder).map((name) => `${folder}/${name}`))
  .filter((path) => !pages.has(path));
(process.argv.includes('--check') ? check : update)(pages, strays);
