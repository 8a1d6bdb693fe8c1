import { describe, expect, it } from 'vitest';
import type { Activity } from './guard';
import { drawMap } from './map';
import { Scene } from './scene';

describe('the guard scene', () => {
  it('shows a patrol, a chase, an attack and the way home, and then ends', () => {
    const scene = new Scene();
    const activities: Activity[] = [];
    while (!scene.isOver) {
      scene.step();
      if (scene.guard.activity !== activities.at(-1)) activities.push(scene.guard.activity);
    }
    expect(activities).toEqual(['patrolling', 'chasing', 'attacking', 'returning home', 'patrolling']);
  });

  it('keeps the guard and the player on the map in every frame', () => {
    const scene = new Scene();
    while (!scene.isOver) {
      scene.step();
      const map = drawMap(scene.guard).join('\n');
      expect(map).toContain('G');
      expect(map).toContain('P');
    }
  });
});
