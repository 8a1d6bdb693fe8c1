import { playScene } from './scene';

console.log(`An enemy in the style of Unreal. A service updates its target, and a guard aborts its patrol for a chase.
It finishes blending out of an animation before it sets off, and then shoots while it strafes.
`);
console.log(playScene().timeline.lines().join('\n'));
