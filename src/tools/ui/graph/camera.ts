import { select, type Selection } from 'd3-selection';
import { zoom, zoomIdentity, type D3ZoomEvent } from 'd3-zoom';
import type { Size } from '../use-size';
import type { Box } from './geometry';

const MARGIN = 14;
/** Below this scale, names cannot be read. */
const LEGIBLE = 0.55;
const COMFORTABLE = 0.85;
/** The region is made of squares of this size, so that it seldom changes. */
const TILE = 256;

/** Pans and zooms `scene` within `viewport`. It writes the transform itself, so that moving renders no component. */
export class Camera {
  /** Whether the picture is still as `frame` left it, and so should be framed again when its room changes. */
  isFramed = true;
  /** The viewport's size. Asking the element at each move would force a layout. */
  room: Size = { width: 0, height: 0 };
  private now = zoomIdentity;
  private region = '';
  private readonly selection: Selection<HTMLElement, unknown, null, undefined>;
  private readonly behavior = zoom<HTMLElement, unknown>().scaleExtent([0.01, 2.5]).clickDistance(4);

  constructor(
    viewport: HTMLElement,
    scene: HTMLElement,
    private readonly onRegion: (region: Box) => void,
  ) {
    this.behavior.on('zoom', ({ transform }: D3ZoomEvent<HTMLElement, unknown>) => {
      this.now = transform;
      this.isFramed = false;
      scene.style.transform = `translate(${transform.x}px, ${transform.y}px) scale(${transform.k})`;
      scene.classList.toggle('far', transform.k < 0.35);
      this.updateRegion();
    });
    this.behavior.extent(() => [
      [0, 0],
      [this.room.width, this.room.height],
    ]);
    this.selection = select(viewport).call(this.behavior).on('dblclick.zoom', null);
  }

  /** A press on an element that matches, or with Shift or Command held, is left to the caller, and pans nothing. */
  ignorePressesOn(selector: string): void {
    const accepts = this.behavior.filter();
    this.behavior.filter(function (event: MouseEvent, datum) {
      if (event.type === 'mousedown' && event.button === 1) return true;
      if (event.type === 'mousedown' && (event.shiftKey || event.metaKey)) return false;
      return (
        accepts.call(this, event, datum) && (event.type === 'wheel' || !(event.target as Element).closest(selector))
      );
    });
  }

  /** From a point of the viewport to that of the scene. */
  toScene(x: number, y: number): [x: number, y: number] {
    return this.now.invert([x, y]);
  }

  isLegibleWhole(bounds: Box): boolean {
    return this.scaleFor(bounds) >= LEGIBLE;
  }

  /** Shows all of `bounds`, however small that makes it. */
  fit(bounds: Box): void {
    this.center(bounds, this.scaleFor(bounds));
  }

  /** Shows all of `bounds` if it stays legible, and otherwise the part around `task`, with `root` if there is room. */
  frame(bounds: Box, task: Box, root = task): void {
    const both = boxAround(task, root);
    const focus = this.isLegibleWhole(both) ? both : task;
    const whole = this.scaleFor(bounds);
    const scale = whole >= LEGIBLE ? whole : Math.max(Math.min(this.scaleFor(focus), COMFORTABLE), LEGIBLE);
    const offset = (room: number, start: number, size: number, middle: number): number => {
      if (size * scale <= room - 2 * MARGIN) return room / 2 - (start + size / 2) * scale;
      return Math.min(
        Math.max(room / 2 - middle * scale, room - MARGIN - (start + size) * scale),
        MARGIN - start * scale,
      );
    };
    this.moveTo(
      offset(this.room.width, bounds.x, bounds.width, focus.x + focus.width / 2),
      offset(this.room.height, bounds.y, bounds.height, focus.y + focus.height / 2),
      scale,
    );
    this.isFramed = true;
  }

  /** Moves as little as brings the box into view, and zooms in if it could not be read. */
  reveal(box: Box): void {
    if (this.now.k < LEGIBLE / 2) this.center(box, 1);
    else this.panTo(box);
  }

  panTo(box: Box): void {
    const { x, y, k } = this.now;
    const shift = (start: number, size: number, room: number): number =>
      Math.max(MARGIN / 2 - start, Math.min(0, room - MARGIN / 2 - start - size));
    const dx = shift(x + box.x * k, box.width * k, this.room.width);
    const dy = shift(y + box.y * k, box.height * k, this.room.height);
    if (dx !== 0 || dy !== 0) this.pan(dx, dy);
  }

  /** Keeps a task at its place on the screen while the layout moves it. */
  follow(from: Box, to: Box): void {
    this.pan((from.x - to.x) * this.now.k, (from.y - to.y) * this.now.k);
  }

  pan(dx: number, dy: number): void {
    this.moveTo(this.now.x + dx, this.now.y + dy, this.now.k);
  }

  zoomBy(factor: number): void {
    this.behavior.scaleBy(this.selection, factor);
  }

  /** Tells of the part of the scene that is in sight or nearly so, if that has changed. */
  updateRegion(): void {
    const [left, top] = this.now.invert([0, 0]).map((at) => Math.floor(at / TILE - 0.5) * TILE);
    const [right, bottom] = this.now
      .invert([this.room.width, this.room.height])
      .map((at) => Math.ceil(at / TILE + 0.5) * TILE);
    const region = [left, top, right, bottom].join();
    if (region !== this.region) this.onRegion({ x: left, y: top, width: right - left, height: bottom - top });
    this.region = region;
  }

  private scaleFor({ width, height }: Box): number {
    return Math.max(
      0.01,
      Math.min((this.room.width - 2 * MARGIN) / width, (this.room.height - 2 * MARGIN) / height, 1.15),
    );
  }

  private center({ x, y, width, height }: Box, scale: number): void {
    this.moveTo(this.room.width / 2 - (x + width / 2) * scale, this.room.height / 2 - (y + height / 2) * scale, scale);
  }

  private moveTo(x: number, y: number, scale: number): void {
    this.behavior.transform(this.selection, zoomIdentity.translate(x, y).scale(scale));
  }
}

function boxAround(a: Box, b: Box): Box {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  };
}
