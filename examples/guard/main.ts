import { clearScreenDown, moveCursor } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import type { Activity } from './guard';
import { drawMap, LEGEND } from './map';
import { FRAME, Scene } from './scene';

const RECENT_LINES = 3;

function drawFrame({ guard, timeline }: Scene): string[] {
  return [`${timeline.now.toFixed(1)}s: the guard is ${guard.activity}`, ...drawMap(guard)];
}

async function animate(scene: Scene): Promise<void> {
  let rowsDrawn = 0;
  while (!scene.isOver) {
    scene.step();
    const rows = [...drawFrame(scene), ...scene.timeline.lines().slice(-RECENT_LINES)];
    moveCursor(process.stdout, 0, -rowsDrawn);
    clearScreenDown(process.stdout);
    console.log(rows.join('\n'));
    rowsDrawn = rows.length;
    await delay(FRAME * 1000);
  }
  moveCursor(process.stdout, 0, -RECENT_LINES);
  clearScreenDown(process.stdout);
  console.log();
}

/** A file or a pipe cannot be redrawn, so it gets one frame for each thing that the guard does. */
function printStills(scene: Scene): void {
  const shown = new Set<Activity>();
  while (!scene.isOver) {
    scene.step();
    if (shown.has(scene.guard.activity)) continue;
    shown.add(scene.guard.activity);
    console.log(`${drawFrame(scene).join('\n')}\n`);
  }
}

const scene = new Scene();
console.log(`${LEGEND}\n`);
if (process.stdout.isTTY) await animate(scene);
else printStills(scene);
console.log(scene.timeline.lines().join('\n'));
