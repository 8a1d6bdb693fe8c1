import type { Game } from '../game/game';
import { FULL_HEALTH } from '../game/player';

const BANNERS = { playing: '', won: 'You have the gem!', caught: 'Caught! Restart, or load a save.' };

let noticeTimer: number | undefined;
let aiTimes: number[] = [];

export function element<Kind extends HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

/** Always as text: names and errors come from a file that anyone may have written. */
function show(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}

export function showNotice(text: string): void {
  show('notice', text);
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => show('notice', ''), 4000);
}

export function updateHud(game: Game): void {
  show('banner', game.manager.paused ? 'Paused in the inspector' : BANNERS[game.outcome]);
  show('health', `${game.player.health} / ${FULL_HEALTH}`);
  show('agents', game.guards.length.toLocaleString('en'));
  element<HTMLInputElement>('crowd').checked = game.hasCrowd;

  // A browser's clock is too coarse to time one frame.
  if (game.manager.paused || aiTimes.push(game.aiMilliseconds) < 20) return;
  show('ai-time', `${(aiTimes.reduce((sum, time) => sum + time) / aiTimes.length).toFixed(2)} ms`);
  aiTimes = [];
}
