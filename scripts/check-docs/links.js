import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readPage } from './page.js';

const HAS_SCHEME = /^[a-z][a-z\d+.-]*:/i;

/** Reports the relative links that lead nowhere, and returns how many it followed. */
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
      else if (anchor && path.endsWith('.md') && !anchorsOf(path).has(anchor))
        report(page.path, line, `${path} has no heading #${anchor}.`);
    }
  }
  return count;
}
