import { LoadError } from 'ticktree/data';

export const node = (name, properties = {}, ...children) => ({ name, properties, children });

const DECORATORS = /^(Inverter|Limiter|MaxTime|Repeat)/;

/** Flattens nested nodes as the editor exports them. */
export function treeOf(root, fields = {}) {
  const nodes = {};
  let count = 0;
  const add = ({ children, ...rest }) => {
    const id = `n${count++}`;
    nodes[id] = { id, ...rest };
    const ids = children.map(add);
    if (ids.length > 0) Object.assign(nodes[id], DECORATORS.test(rest.name) ? { child: ids[0] } : { children: ids });
    return id;
  };
  return {
    title: 'Tree',
    root: add(root),
    nodes,
    custom_nodes: [{ name: 'act', category: 'action', title: null }],
    ...fields,
  };
}

export function problemsOf(load) {
  try {
    load();
  } catch (error) {
    if (error instanceof LoadError) return error.problems;
    throw error;
  }
  return [];
}
