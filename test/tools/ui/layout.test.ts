import { expect, test } from 'vitest';
import { viewOf } from '../../../src/debug/view/tree-view';
import { overlap } from '../../../src/tools/ui/graph/geometry';
import { layOut } from '../../../src/tools/ui/graph/layout';
import { large, sentry } from '../../browser/inspector-fixture/trees.js';

test.each(['right', 'down'] as const)('going %s, tasks are in order, in bounds and apart', (direction) => {
  for (const view of [sentry(), large()].map(viewOf)) {
    const { tasks, bounds } = layOut(view, new Set(), direction);
    const places = [...tasks.values()];
    expect([...tasks.keys()]).toEqual([...view.tasks.keys()]);
    expect(places.map((a) => places.filter((b) => overlap(a, b)))).toEqual(places.map((place) => [place]));
    expect(Math.max(...places.map(({ y, height }) => y + height))).toBeLessThanOrEqual(bounds.y + bounds.height);
    expect(Math.max(...places.map(({ x, width }) => x + width))).toBeLessThanOrEqual(bounds.x + bounds.width);
    for (const { children } of view.tasks) {
      const sides = children.map((child) => tasks.get(child)![direction === 'right' ? 'y' : 'x']);
      expect(sides).toEqual([...sides].sort((a, b) => a - b));
    }
  }
});
