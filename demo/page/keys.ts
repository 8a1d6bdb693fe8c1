import type { Input } from '../game/player';

/** Returns a function that reads the keys. Those pressed within `ignored` are not the game's. */
export function watchKeys(ignored: Element): () => Input {
  const held = new Set<string>();
  addEventListener('keydown', (event) => {
    if (event.composedPath().includes(ignored) || event.ctrlKey || event.metaKey || event.altKey) return;
    held.add(event.code);
    if (event.code.startsWith('Arrow')) event.preventDefault();
  });
  addEventListener('keyup', (event) => held.delete(event.code), { capture: true });
  addEventListener('blur', () => held.clear());

  const any = (...codes: string[]): number => Number(codes.some((code) => held.has(code)));
  return () => ({
    x: any('KeyD', 'ArrowRight') - any('KeyA', 'ArrowLeft'),
    y: any('KeyS', 'ArrowDown') - any('KeyW', 'ArrowUp'),
    sneak: any('ShiftLeft', 'ShiftRight') > 0,
  });
}
