// Trees as plain data. Each file in ../libraries translates these nodes into its library's own.

export const selector = (...children) => ({ type: 'selector', children });

export const sequence = (...children) => ({ type: 'sequence', children });

/** `test(agent)` returns a boolean. Leaf names are unique in a tree: some libraries look functions up by name. */
export const condition = (name, test) => ({ type: 'condition', name, test });

/** `run(agent)` finishes at once, and the node always succeeds. */
export const instant = (name, run) => ({ type: 'instant', name, run });
