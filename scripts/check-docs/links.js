import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { readPage } from './page.js';

const HAS_SCHEME = /^[a-z][a-z\d+.-]*:/i;

/** What npm packs: the entries of "files", each a path that may have a `*`, and those that it always adds. */
const PACKED = [...JSON.parse(readFileSync('package.json', 'utf8')).files, 'README.md', 'LICENSE', 'package.json'].map(
  (entry) => new RegExp(`^${entry.replaceAll('.', '\\.').replaceAll('*', '[^/]*')}(/|$)`),
);

const isPacked = (path) => PACKED.some((pattern) => pattern.test(path.replaceAll(sep, '/')));

/** Reports the relative links that lead nowhere, here or in the installed package, and returns how many it followed. */
export function checkLinks(pages, report) {
  const anchorsOf = (path) => (pages.find((page) => page.path === path) ?? readPage(path)).anchors;
  let count = 0;
  for (const page of pages) {
    for (const { target, line } of page.links) {
      if (HAS_SCHEME.test(target)) continue;
      count++;
      const [file, anchor] = target.split('#').map(decodeURIComponent);
      const path = file ? join(dirname(page.path), file) : page.path;
      if (!existsSync(path)) report(page.path, line, `There is no file ${path}.`);
      else if (isPacked(page.path) && !isPacked(path))
        report(page.path, line, `${path} is not in the package, so this link is dead once installed.`);
      else if (anchor && path.endsWith('.md') && !anchorsOf(path).has(anchor))
        report(page.path, line, `${path} has no heading #${anchor}.`);
    }
  }
  return count;
}
