// Turns shapes into SVG paths and labels, in pixels, so that lines and letters keep their size at any zoom.
import type { Drawing, Shape, ShapePoint } from '../../../debug/recording/gizmos/drawing';
import { printable } from '../../../runtime/common/text';
import type { Size } from '../../ui/use-size';
import { flatten, type Flat, type Placement, type Plane } from './projection';

export interface Figure {
  readonly task: string;
  readonly shape: Shape;
  readonly path: string;
  /** Where the shape begins on the page. */
  readonly at: Flat;
  /** Its radius in pixels. Large figures lie below small ones, so that each can be clicked. */
  readonly size: number;
  label?: string;
}

/** Browsers draw larger arcs badly. */
const LARGEST = 1e6;
const LETTER = { width: 6, height: 12 };

/** The figures, lowest first. */
export function figuresOf(
  drawings: ReadonlyMap<string, Drawing>,
  plane: Plane,
  { scale, offset }: Placement,
  room: Size,
  selected: string | undefined,
): Figure[] {
  const place = (point: ShapePoint): Flat => {
    const [x, y] = flatten(point, plane);
    return [x * scale + offset[0], y * scale + offset[1]];
  };
  const figures = Array.from(drawings).flatMap(([task, { shapes }]) =>
    shapes.map((shape): Figure => {
      const at = place(shape.at);
      const size = 'radius' in shape ? Math.min(shape.radius * scale, LARGEST) : shape.kind === 'line' ? 8 : 0;
      const path = shape.kind === 'line' ? `M${at}L${place(shape.to)}` : pathOf(shape, at, size, plane);
      return { task, shape, path, at, size };
    }),
  );
  const isSelected = ({ task }: Figure): boolean => task === selected;
  addLabels([...figures.filter(isSelected), ...figures.filter((figure) => !isSelected(figure))], room);
  const rank = ({ shape }: Figure): number => Number(shape.kind === 'agent') * 2 + Number(shape.kind === 'candidate');
  return figures.sort((a, b) => rank(a) - rank(b) || b.size - a.size);
}

function pathOf(shape: Shape, at: Flat, size: number, plane: Plane): string {
  if (shape.kind === 'text') return circle(at, 2);
  if (shape.kind === 'candidate') return circle(at, shape.isChosen ? 5.5 : 3.5);
  const [x, y] = 'direction' in shape && shape.direction ? flatten(shape.direction, plane) : [0, 0];
  const heading = x === 0 && y === 0 ? undefined : Math.atan2(y, x);
  const toward = (turn: number, length: number): Flat => [
    at[0] + length * Math.cos(heading! + turn),
    at[1] + length * Math.sin(heading! + turn),
  ];
  if (shape.kind === 'agent') {
    return heading === undefined
      ? circle(at, 5)
      : `M${toward(0, 9)}L${toward(2.4, 8)}L${toward(Math.PI, 2)}L${toward(-2.4, 8)}Z`;
  }
  if (shape.kind !== 'cone' || shape.angle >= 360) return circle(at, size);
  const half = (shape.angle * Math.PI) / 360;
  // From above, a cone that points straight up or down is a disc.
  if (heading === undefined) return circle(at, size * Math.sin(Math.min(half, Math.PI / 2)));
  const arc = `A${size},${size} 0 0 1 `;
  return `M${at}L${toward(-half, size)}${arc}${toward(0, size)}${arc}${toward(half, size)}Z`;
}

function circle([x, y]: Flat, radius: number): string {
  const arc = `a${radius},${radius} 0 0 0 `;
  return `M${x - radius},${y}${arc}${2 * radius},0${arc}${-2 * radius},0Z`;
}

/** Labels the figures in turn, but for those that are out of sight or whose label would cover an earlier one. */
function addLabels(figures: readonly Figure[], { width, height }: Size): void {
  const taken: { x: number; y: number; half: number }[] = [];
  for (const figure of figures) {
    const [x, y] = figure.at;
    if (!('text' in figure.shape) || x < 0 || y < 0 || x > width || y > height) continue;
    const label = printable(figure.shape.text);
    const half = (label.length * LETTER.width) / 2;
    if (taken.some((other) => Math.abs(other.y - y) < LETTER.height && Math.abs(other.x - x) < other.half + half))
      continue;
    taken.push({ x, y, half });
    figure.label = label;
  }
}
