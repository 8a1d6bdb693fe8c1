import { playScene } from '../unreal-enemy/scene';
import { createLevel, FLOOR, isInWall, WALLS } from './level';

const { timeline, track } = playScene(createLevel());

console.log(`The Unreal-style enemy, with the same tree, on a navigation mesh from navcat.
It hears Ada behind the wall (#) and walks round it (o).
`);
for (let z = FLOOR.near; z < FLOOR.far; z++) {
  let row = '';
  for (let x = FLOOR.left; x < FLOOR.right; x++) {
    const isVisited = track.some((place) => Math.floor(place.x) === x && Math.floor(place.z) === z);
    row += isInWall(WALLS, x + 0.5, z + 0.5) ? ' #' : isVisited ? ' o' : ' .';
  }
  console.log(row);
}
console.log(`\n${timeline.lines().join('\n')}`);
