import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const TIMEOUT = 10 * 60_000;

/** Returns what a program prints, and throws with all of its output if it fails. */
export function run(program, args, cwd) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd, encoding: 'utf8', timeout: TIMEOUT });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')}\n${error ?? stdout + stderr}`);
  return stdout.trim();
}

/** A new folder with the samples, and the package installed from `source`. */
export class Project {
  constructor(folder, source) {
    this.folder = folder;
    cpSync('test/install', folder, { recursive: true });
    this.write('package.json', JSON.stringify({ private: true, type: 'module' }));
    run('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', source], folder);
  }

  at(path) {
    return join(this.folder, path);
  }

  write(path, text) {
    writeFileSync(this.at(path), text);
  }

  node(args) {
    return run(process.execPath, args, this.folder);
  }

  expectOutput(args, expected) {
    const output = this.node(args);
    assert.equal(output, expected, `node ${args.join(' ')} printed "${output}", and not "${expected}".`);
  }
}
