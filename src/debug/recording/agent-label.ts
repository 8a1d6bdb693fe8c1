import { RUNNER, type BaseTree } from '../../runtime/manager/base-tree';

/**
 * The agent's own `name` or `id` field, or else the tree's name and spawn number. An agent that is a string is its
 * own name, and one that is a number is its own id. It calls no getter.
 */
export function defaultLabel(tree: BaseTree): string {
  const { agent } = tree;
  const field = (key: string): unknown =>
    typeof agent === 'object' && agent !== null ? Object.getOwnPropertyDescriptor(agent, key)?.value : undefined;
  const name = typeof agent === 'string' ? agent : field('name');
  const id = typeof agent === 'number' || typeof agent === 'bigint' ? String(agent) : field('id');
  if (typeof name === 'string' && name !== '') return name;
  return `${tree.name} ${typeof id === 'string' || typeof id === 'number' ? id : `#${tree[RUNNER].serial}`}`;
}
