#!/usr/bin/env node
import { fstatSync, writeFileSync } from 'node:fs';
import { messageOf, printable } from '../../runtime/common/text';
import { Exit } from './command';
import { run } from './run';

function failOutput(error: unknown): void {
  // A reader such as `head` may close the pipe early. The command still finishes, so that its exit code holds.
  if ((error as NodeJS.ErrnoException).code === 'EPIPE') return;
  process.stderr.write(`ticktree: Cannot write the output: ${printable(messageOf(error))}\n`);
  process.exit(Exit.Usage);
}

/** For output that is redirected to a file. There `process.stdout` ignores a short write, as on a full disk. */
function writeToFile(text: string): void {
  try {
    writeFileSync(process.stdout.fd, text);
  } catch (error) {
    failOutput(error);
  }
}

process.stderr.on('error', () => {});
process.stdout.on('error', failOutput);

void run(process.argv.slice(2), {
  out: fstatSync(process.stdout.fd).isFile() ? writeToFile : (text) => void process.stdout.write(text),
  err: (text) => void process.stderr.write(text),
}).then((code) => {
  process.exitCode = code;
  // The module of --tasks may have started a timer, which would keep the process alive.
  process.stdout.write('', () => process.stderr.write('', () => process.exit()));
});
