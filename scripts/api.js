// Checks the built declarations, and writes the API reference (docs/api/) from them.
// With --check it leaves docs/api/ as it is, and fails if that differs from what it would write.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProblems } from './api/problems.js';
import { writeReference } from './api/reference.js';
import { entries } from './entries.js';

const REFERENCE = 'docs/api';

function fail(message) {
  console.error(message);
  process.exitCode = 1;
}

function check(fresh) {
  if (spawnSync('diff', ['-ruN', REFERENCE, fresh], { stdio: 'inherit' }).status !== 0)
    fail('If the build is fresh and this is meant, run `npm run update:api` and commit the result.');
  else console.log('The API reference matches the build.');
}

function update(fresh) {
  rmSync(REFERENCE, { recursive: true, force: true });
  cpSync(fresh, REFERENCE, { recursive: true });
}

if (!entries.every(({ files }) => existsSync(files.import.types)))
  throw new Error('There are no declarations in dist/. Run `npm run build` first.');

const scratch = mkdtempSync(join(tmpdir(), 'ticktree-api-'));
try {
  for (const problem of new Set(findProblems(scratch))) fail(problem);
  const fresh = join(scratch, 'reference');
  if (!(await writeReference(fresh))) fail('TypeDoc found the problems above.');
  (process.argv.includes('--check') ? check : update)(fresh);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
