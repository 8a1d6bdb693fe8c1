import { playScene } from './scene';

console.log(`A boss. In order of priority it dies, answers a taunt with its skill, attacks, tracks or idles.
Attack and Track each have a 5-second cooldown of their own.
`);
console.log(playScene({ tauntAt: 7, killAt: 15.5 }).lines().join('\n'));
