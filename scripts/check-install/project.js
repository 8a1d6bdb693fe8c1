import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const TIMEOUT = 10 * 60_000;
export const BIN = 'node_modules/.bin/ticktree';

/** Returns what a program prints, and throws with all of its output if it fails. */
export function run(program, args, cwd) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd, encoding: 'utf8', timeout: TIMEOUT });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')}\n${error ?? stdout + stderr}`);
  return stdout.trim();
}

/** A new folder with a copy of `samples`, and with `packages` installed. */
export class Project {
  constructor(folder, packages, samples = 'test/install') {
    this.folder = folder;
    cpSync(samples, folder, { recursive: true });
    this.write('package.json', JSON.stringify({ private: true, type: 'module' }));
    run('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', ...packages], folder);
  }

  at(path) {
    return join(this.folder, path);
  }

  read(path) {
    return readFileSync(this.at(path), 'utf8');
  }

  ticktree(...args) {
    return run(this.at(BIN), args, this.folder);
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
