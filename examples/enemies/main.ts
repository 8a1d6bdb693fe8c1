import { Fight } from './fight';

const fight = new Fight();
const grunt = fight.spawn('grunt', 4);
const elite = fight.spawn('elite', 6);
const archer = fight.spawn('archer', 8);
const boss = fight.spawn('boss', 20, 50);

// prettier-ignore
const blows = [
  [grunt, 30], [elite, 40], [archer, 24], [elite, 30], [archer, 24], [elite, 30],
  [boss, 30], [boss, 40], [boss, 60], [boss, 20], [boss, 40],
] as const;
for (const [enemy, damage] of blows) {
  fight.play(1.5);
  fight.hit(enemy, damage);
}

console.log('A grunt, an elite, an archer and a boss, each from a file in examples/enemies/trees.\n');
console.log(fight.timeline.lines().join('\n'));
console.log(`\nThe hero has ${fight.hero.health} health left.`);
