import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { clientOf } from '../../../src/tools/editor/files/client';
import { folder, own, serve, write } from './support';

/** A folder of its own with these files. */
export function project(files = {}) {
  const root = mkdtempSync(join(folder, 'project-'));
  const put = (path, content) => write(join(basename(root), path), content);
  for (const [path, content] of Object.entries(files)) put(path, content);
  const at = (path) => join(root, path);
  return {
    at,
    put,
    text: (path) => readFileSync(at(path), 'utf8'),
    json: (path) => JSON.parse(readFileSync(at(path), 'utf8')),
    names: (path = '') => readdirSync(at(path)).sort(),
    async edit(file = Object.keys(files)[0], ...args) {
      const server = await serve('edit', at(file), '--no-open', ...args);
      return { ...server, call: clientOf(server.url) };
    },
  };
}

/** A version of the draft `a`, of the file `a.json` in `root`. */
export function draftOf(root, revision, data = own({ type: 'idle' })) {
  return { id: 'a', revision, tab: 'tab', time: 0, folder: root, path: 'a.json', base: null, data, includes: [] };
}
