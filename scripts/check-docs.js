// Checks the README and docs/*.md, or the pages given as arguments:
// - Each ts and js sample compiles strictly. One whose first line is `// name.ts` can be imported by others on its page.
// - Each runs, unless it has a `declare` or uses the DOM. A text block right after it is what it must print.
// - Each JSON sample parses, and loads if it is a tree file.
// - Each relative link leads to a file, and to a heading if it names one.
import { mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compile } from './check-docs/compile.js';
import { checkLinks } from './check-docs/links.js';
import { readPage } from './check-docs/page.js';
import { run } from './check-docs/run.js';
import { writeSamples } from './check-docs/samples.js';

const manual = () => [
  'README.md',
  ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];
const pages = (process.argv.length > 2 ? process.argv.slice(2) : manual()).map(readPage);

function report(page, line, message) {
  console.error(`${page}:${line}: ${message}`);
  process.exitCode = 1;
}

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'ticktree-docs-')));
try {
  const links = checkLinks(pages, report);
  const samples = writeSamples(pages, folder, report);
  compile(samples, folder, report);
  const runnable = samples.filter((sample) => sample.canRun);
  for (const sample of runnable) await run(sample, report);
  const outputs = runnable.filter((sample) => sample.output).length;
  console.log(
    `Checked ${pages.length} pages: ${links} links and ${samples.length} samples, ` +
      `of which ${runnable.length} were run and ${outputs} compared with their output.`,
  );
} finally {
  rmSync(folder, { recursive: true, force: true });
}
