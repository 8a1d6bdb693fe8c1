export interface Point {
  x: number;
  y: number;
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(b.x - a.x, b.y - a.y);
}

/** Moves `point` toward `target` by at most `step`, and says whether it has arrived. */
export function stepToward(point: Point, target: Point, step: number): boolean {
  const remaining = distance(point, target);
  const fraction = remaining <= step ? 1 : step / remaining;
  point.x += (target.x - point.x) * fraction;
  point.y += (target.y - point.y) * fraction;
  return fraction === 1;
}

export function randomPointNear(center: Point, radius: number, random: () => number): Point {
  const angle = random() * 2 * Math.PI;
  // Without the square root, points would crowd around the center.
  const reach = Math.sqrt(random()) * radius;
  return { x: center.x + Math.cos(angle) * reach, y: center.y + Math.sin(angle) * reach };
}
