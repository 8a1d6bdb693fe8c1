// Builds the package, unless dist/ is already the build of these sources. npm runs `prepare` twice for an install from git,
// and for "npm ci && npm pack".
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { globSync } from 'tinyglobby';

const STAMP = 'node_modules/.cache/ticktree-build';
/** What the build reads, and what it writes. */
const FILES = ['{src,scripts,dist}/**', 'package.json', 'package-lock.json', 'tsconfig.json', 'tsup.config.ts'];

function fingerprint() {
  const hash = createHash('sha256');
  for (const path of globSync(FILES).sort()) hash.update(`${path}\0`).update(readFileSync(path)).update('\0');
  return hash.digest('hex');
}

if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== fingerprint()) {
  execSync('npm run build', { stdio: 'inherit' });
  mkdirSync(dirname(STAMP), { recursive: true });
  writeFileSync(STAMP, fingerprint());
}
