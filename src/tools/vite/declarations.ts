// The types of `guard.tree.json` are in `guard.tree.d.json.ts`, where TypeScript looks with `allowArbitraryExtensions`.
import { readFile, rm } from 'node:fs/promises';
import { writeText } from '../disk/read-write';

const HEADER = '// Written by ticktree/vite from the tree file beside it. Commit it, and do not edit it.\n';

const pathOf = (treeFile: string): string => treeFile.replace(/\.json$/, '.d.json.ts');

/** Git may have changed the line ends. */
const read = (path: string): Promise<string | undefined> =>
  readFile(path, 'utf8').then(
    (text) => text.replaceAll('\r\n', '\n'),
    () => undefined,
  );

/** Leaves a file that is up to date alone, so that nothing which watches it wakes. One that the user wrote stays too. */
export async function writeDeclarations(treeFile: string, declarations: string): Promise<void> {
  const path = pathOf(treeFile);
  const old = await read(path);
  const text = HEADER + declarations;
  if (old === undefined || (old !== text && old.startsWith(HEADER))) await writeText(path, text, true);
}

export async function removeDeclarations(treeFile: string): Promise<void> {
  const path = pathOf(treeFile);
  if ((await read(path))?.startsWith(HEADER)) await rm(path, { force: true });
}
