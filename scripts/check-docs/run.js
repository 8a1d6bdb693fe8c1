import { execFile } from 'node:child_process';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';

const SECONDS = 60;

/** Runs a sample in a process of its own, in its page's folder, and compares what it prints with its text block. */
export async function run({ page, line, file, output }, report) {
  const outfile = `${file}.mjs`;
  let printed;
  try {
    await build({
      entryPoints: [file],
      outfile,
      bundle: true,
      format: 'esm',
      platform: 'node',
      mainFields: ['module', 'main'],
      external: ['vite'],
      logLevel: 'silent',
    });
    const options = { cwd: dirname(file), timeout: SECONDS * 1000 };
    printed = (await promisify(execFile)(process.execPath, [outfile], options)).stdout;
  } catch (error) {
    const reason = error.killed ? `It did not end in ${SECONDS} seconds.` : `${error.message}${error.stdout ?? ''}`;
    return report(page, line, `The sample failed. ${reason}`);
  }
  if (output && printed.trimEnd() !== output.text.trimEnd())
    report(page, output.line, `The sample prints this instead:\n${printed}`);
}
