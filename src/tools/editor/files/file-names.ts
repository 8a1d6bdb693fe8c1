// The Vite plugin imports only `*.tree.json`, so a file that is made from one gets that ending too.

const TREE_ENDING = /(?<=[^/])\.tree\.json$/i;

/** The ending for a file that is made from the one at `path`. */
export function endingLike(path: string): string {
  return TREE_ENDING.test(path) ? '.tree.json' : '.json';
}

/** `ai/guard` for `ai/guard.tree.json`, `ai/guard.json` and `ai/guard.mdsl`. */
export function withoutEnding(path: string): string {
  return path.replace(TREE_ENDING.test(path) ? TREE_ENDING : /(?<=[^/])\.[^./]*$/, '');
}
