// Trees as plain data. Each file in ../libraries translates these nodes into its library's own.

export const selector = (...children) => ({ type: 'selector', children });

export const sequence = (...children) => ({ type: 'sequence', children });

/** `test(agent)` returns a boolean. Leaf names are unique in a tree: some libraries look functions up by name. */
export const condition = (name, test) => ({ type: 'condition', name, test });

/** `run(agent)` finishes at once, and the node always succeeds. */
export const instant = (name, run) => ({ type: 'instant', name, run });

/** `run(agent)` returns 'running' or 'success'. The composites above it must resume at it in the next tick. */
export const timed = (name, run) => ({ type: 'timed', name, run });

/**
 * `run(agent)` always returns 'running', so only an abort ends it. A library without aborts treats it as instant:
 * that decides anew in every tick, and spares it the upkeep of a running node.
 */
export const endless = (name, run) => ({ type: 'endless', name, run });

/** Succeeds `seconds` of simulated time after the tick in which it starts. The agent needs a `waitLeft` of 0. */
export const wait = (seconds) => ({ type: 'wait', name: 'wait', seconds });

/** Makes a composite watch its conditions, with `abort: 'both'`. */
export const watching = (composite) => ({ ...composite, abort: 'both' });

function lasts(node) {
  return node.type === 'timed' || node.type === 'wait' || (node.children?.some(lasts) ?? false);
}

/** Whether a composite has to remember its running child. If only the first can run, starting over is cheaper. */
export function resumes(composite) {
  return composite.children.slice(1).some(lasts);
}
