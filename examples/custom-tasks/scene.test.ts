import { describe, expect, it } from 'vitest';
import { playScene } from './scene';

describe('the ferry', () => {
  it('comes when called, repeats the boarding call until the player is ready, and crosses', () => {
    expect(playScene().entries.map((entry) => entry.text)).toEqual([
      'player is calling',
      'ferry at (0, 0): "Coming!"',
      'ferry at (6, 0): "All aboard?"',
      'ferry at (6, 0): "All aboard?"',
      'player is ready',
      'ferry at (6, 0): "Casting off."',
      'ferry at (6, 12): "Here we are."',
    ]);
  });
});
