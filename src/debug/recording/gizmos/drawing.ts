/** A place or a direction: `[x, y]`, or `[x, y, z]`. */
export type ShapePoint = readonly [x: number, y: number, z?: number];

/** One thing on the map. The first four kinds are the calls of a `GizmoDrawer`, and the recorder adds the others. */
export type Shape = { readonly at: ShapePoint; readonly color?: string } & (
  | { readonly kind: 'line'; readonly to: ShapePoint }
  | { readonly kind: 'circle'; readonly radius: number }
  /** `angle` is the whole opening, in degrees. */
  | { readonly kind: 'cone'; readonly direction: ShapePoint; readonly radius: number; readonly angle: number }
  | { readonly kind: 'text'; readonly text: string }
  /** One that a `pickBest` looked at. `text` is its score, or why it has none. */
  | { readonly kind: 'candidate'; readonly text: string; readonly isChosen?: boolean }
  /** Where the agent is. It is part of the root task's drawing. */
  | { readonly kind: 'agent'; readonly direction?: ShapePoint }
);

/** All that one task draws. */
export interface Drawing {
  readonly shapes: readonly Shape[];
  /** Why shapes are missing, if any are. */
  readonly problem?: string;
}

/** The largest coordinate. Sums and products of such numbers stay finite. */
export const FARTHEST = 1e15;

export function isBlank({ shapes, problem }: Drawing): boolean {
  return shapes.length === 0 && problem === undefined;
}

export function areSameDrawings(a: Drawing, b: Drawing): boolean {
  if (a.problem !== b.problem || a.shapes.length !== b.shapes.length) return false;
  return a.shapes.every((shape, index) => hasFieldsOf(shape, b.shapes[index]) && hasFieldsOf(b.shapes[index], shape));
}

function hasFieldsOf(shape: Record<string, unknown>, other: Record<string, unknown>): boolean {
  for (const name in other) {
    const [own, theirs] = [shape[name], other[name]];
    const arePoints = Array.isArray(own) && Array.isArray(theirs);
    if (arePoints ? own[0] !== theirs[0] || own[1] !== theirs[1] || own[2] !== theirs[2] : own !== theirs) return false;
  }
  return true;
}
