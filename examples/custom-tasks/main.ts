import { playScene } from './scene';

console.log(`A ferry made of three custom tasks:
  PlayerIs          a conditional that notices the player calling
  MoveTo            an action that sails to the dock, then to the island
  FailUnlessReady   a decorator that fails each boarding call until the player is ready
`);
console.log(playScene().lines().join('\n'));
