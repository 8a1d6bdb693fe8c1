import { expect, test } from 'vitest';
import { viewOf } from '../../src/debug/view/tree-view';
import { layOut } from '../../src/ui/graph/layout';
import { large, sentry } from '../browser/inspector-fixture/trees.js';

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

test.each(['right', 'down'] as const)('going %s, tasks are in order, in bounds and apart', (direction) => {
  for (const view of [sentry(), large()].map(viewOf)) {
    const { tasks, bounds } = layOut(view, new Set(), direction);
    const places = [...tasks.values()];
    expect([...tasks.keys()]).toEqual([...view.tasks.keys()]);
    expect(places.filter((a) => places.some((b) => a !== b && overlap(a, b)))).toEqual([]);
    expect(Math.max(...places.map(({ y, height }) => y + height))).toBeLessThanOrEqual(bounds.y + bounds.height);
    expect(Math.max(...places.map(({ x, width }) => x + width))).toBeLessThanOrEqual(bounds.x + bounds.width);
    for (const { children } of view.tasks) {
      const sides = children.map((child) => tasks.get(child)![direction === 'right' ? 'y' : 'x']);
      expect(sides).toEqual([...sides].sort((a, b) => a - b));
    }
  }
});
