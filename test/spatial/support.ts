export const at = (x, y, z) => (z === undefined ? { x, y } : { x, y, z });
export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, (a.z ?? 0) - (b.z ?? 0));

export function walker(position = at(0, 0), findPath) {
  const ends = [];
  const forward = position.z === undefined ? at(1, 0) : at(1, 0, 0);
  return { position, forward, ends, navigator: findPath && { findPath }, onMoveEnd: (status) => ends.push(status) };
}

export function gizmosOf(tree) {
  const calls = [];
  const record =
    (kind) =>
    (...args) =>
      calls.push(structuredClone([kind, ...args.slice(0, -1)]));
  tree.drawGizmos({ line: record('line'), circle: record('circle'), cone: record('cone'), text: record('text') });
  return calls;
}
