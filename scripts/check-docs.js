// Checks the README and docs/*.md, or the pages given as arguments:
// - Each ts and js sample compiles strictly. One whose first line is `// name.ts` can be imported by others on its page.
// - Each runs, unless it has a `declare` or uses the DOM. A text block right after it is what it must print.
// - Each JSON sample parses, and loads if it is a tree file. If the paragraph above names it `name.tree.json`, samples can import its types.
// - Each relative link leads to a file that the package ships, and to a heading if it names one. This also covers docs/api.
// - No page sends a user to examples/, which the package does not ship. This also covers docs/api and the changelog.
import { mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compile } from './check-docs/compile.js';
import { checkLinks } from './check-docs/links.js';
import { readPage } from './check-docs/page.js';
import { checkPointers } from './check-docs/pointers.js';
import { run } from './check-docs/run.js';
import { writeSamples } from './check-docs/samples.js';

const pagesIn = (folder) => readdirSync(folder).flatMap((name) => (name.endsWith('.md') ? `${folder}/${name}` : []));
const given = process.argv.slice(2);
const pages = (given.length > 0 ? given : ['README.md', ...pagesIn('docs')]).map(readPage);
const reference = (given.length > 0 ? [] : pagesIn('docs/api')).map(readPage);
const changelog = given.length > 0 ? [] : [readPage('CHANGELOG.md')];

function report(page, line, message) {
  console.error(`${page}:${line}: ${message}`);
  process.exitCode = 1;
}

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'ticktree-docs-')));
try {
  const links = checkLinks([...pages, ...reference], report);
  checkPointers([...pages, ...reference, ...changelog], report);
  const samples = writeSamples(pages, folder, report);
  for (const sample of samples) if (sample.writesTypes) await run(sample, report);
  compile(samples, folder, report);
  const runnable = samples.filter((sample) => sample.canRun);
  for (const sample of runnable) if (!sample.writesTypes) await run(sample, report);
  const outputs = runnable.filter((sample) => sample.output).length;
  console.log(
    `Checked ${pages.length} pages: ${links} links and ${samples.length} samples, ` +
      `of which ${runnable.length} were run and ${outputs} compared with their output.`,
  );
} finally {
  rmSync(folder, { recursive: true, force: true });
}
