import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Fight } from './fight';

const said = ({ timeline }: Fight): string[] =>
  timeline.entries.map(({ text }) => text).filter((text) => !text.startsWith('hero'));

describe('the grunt', () => {
  it('growls, closes in and swings its club', () => {
    const fight = new Fight();
    const grunt = fight.spawn('grunt', 4);
    fight.play(4);
    expect(said(fight)).toEqual(['grunt: growls', 'grunt: club for 8', 'grunt: club for 8']);
    expect([grunt.agent.position.x, fight.hero.health]).toEqual([1, 384]);
  });

  it('misses a hero who steps away during the wind-up', () => {
    const fight = new Fight();
    fight.spawn('grunt', 1);
    fight.play(1);
    fight.hero.position.x = -2;
    fight.play(0.5);
    expect(said(fight)).toEqual(['grunt: growls', 'grunt: misses']);
  });

  it('stands at 30% of its health, and drops its swing to run below that', () => {
    const fight = new Fight();
    const grunt = fight.spawn('grunt', 1);
    fight.hit(grunt, 14);
    fight.hit(grunt, 14);
    fight.play(1);
    fight.hit(grunt, 1);
    fight.play(10);
    expect(said(fight)).toEqual(['grunt: growls', 'grunt: runs away']);
    expect(grunt.agent.position.x).toBeCloseTo(20);
  });
});

describe('poise', () => {
  it('lets a swing go on through a light hit', () => {
    const fight = new Fight();
    const grunt = fight.spawn('grunt', 1);
    fight.play(1);
    fight.hit(grunt, 14);
    fight.play(0.5);
    expect(said(fight)).toEqual(['grunt: growls', 'grunt: club for 8']);
  });

  it('cancels the swing and its animation at a heavy one', () => {
    const fight = new Fight();
    const grunt = fight.spawn('grunt', 1);
    fight.play(1);
    expect(grunt.agent.animation?.clip).toBe('club');
    fight.hit(grunt, 15);
    fight.play(0.5);
    expect([said(fight), grunt.agent.animation]).toEqual([['grunt: growls', 'grunt: flinches'], null]);
  });
});

describe('the elite', () => {
  it('bashes where a grunt growls, hits twice as hard, and never runs', () => {
    const fight = new Fight();
    const elite = fight.spawn('elite', 1);
    fight.hit(elite, 79);
    fight.play(2);
    expect(elite.blackboard.get('health')).toBe(1);
    expect(said(fight)).toEqual(['elite: shield for 5', 'elite: club for 16']);
  });

  it("keeps the limits of the grunt's variables", () => {
    const elite = new Fight().spawn('elite', 1);
    expect(() => elite.blackboard.set('damage', -1)).toThrow('damage');
  });
});

describe('the archer', () => {
  it('shoots its five arrows from afar, and then comes with a dagger', () => {
    const fight = new Fight();
    const archer = fight.spawn('archer', 12);
    fight.play(9);
    expect(archer.agent.position.x).toBe(8);
    fight.play(4.5);
    expect(said(fight)).toEqual([...Array(5).fill('archer: arrow for 6'), 'archer: dagger for 2']);
  });

  it('backs off from a hero who comes close', () => {
    const fight = new Fight();
    const archer = fight.spawn('archer', 8);
    fight.play(1);
    fight.hero.position.x = 7;
    fight.play(1);
    expect(said(fight)).toEqual(['archer: backs off']);
    expect(archer.agent.position.x).toBeCloseTo(11);
  });

  it('looses all that it has left when it is badly hurt, once', () => {
    const fight = new Fight();
    const archer = fight.spawn('archer', 8);
    fight.play(2);
    fight.hit(archer, 25);
    fight.play(1);
    expect(said(fight)).toEqual(['archer: arrow for 6', 'archer: volley for 24']);
    expect(archer.blackboard.get('ammo')).toBe(0);
  });
});

describe('the boss', () => {
  it('uses its hammer until its armor breaks', () => {
    const fight = new Fight();
    const boss = fight.spawn('boss', 2, 50);
    fight.hit(boss, 49);
    fight.play(3);
    fight.hit(boss, 1);
    fight.play(1);
    expect(said(fight)).toEqual(['boss: hammer for 20', 'boss: roars', 'boss: quake for 20']);
  });

  it('is stunned for as long as the blow was hard, and goes on enraged without a second roar', () => {
    const fight = new Fight();
    const boss = fight.spawn('boss', 2);
    fight.play(1);
    fight.hit(boss, 90);
    fight.play(2);
    expect(said(fight)).toEqual(['boss: roars', 'boss: quake for 20', 'boss: is stunned', 'boss: quake for 35']);
    expect([fight.timeline.timesOf('boss: is stunned'), fight.timeline.timesOf('boss: quake for 35')]).toEqual([
      [1.25],
      [2.75],
    ]);
  });

  it.each([
    { lost: 0, damage: 20, times: [0.25, 3.5] },
    { lost: 90, damage: 35, times: [0.25, 1.5, 2.75, 4] },
  ])('quakes for $damage when it has lost $lost health, and rests less when hurt', ({ lost, damage, times }) => {
    const fight = new Fight();
    const boss = fight.spawn('boss', 2);
    // In two blows, neither of which stuns it.
    fight.hit(boss, lost / 2);
    fight.hit(boss, lost / 2);
    fight.play(4);
    expect(fight.timeline.timesOf(`boss: quake for ${damage}`)).toEqual(times);
  });
});

describe('in mid-swing', () => {
  function begin(frames: number) {
    const fight = new Fight();
    fight.spawn('grunt', 1);
    fight.spawn('archer', 8);
    fight.spawn('boss', 2, 50);
    fight.play(frames / 4);
    return fight;
  }

  /** The blows land, the grunt flinches, and the boss loses its armor and is stunned twice. */
  function goOn(fight: Fight) {
    const from = fight.timeline.entries.length;
    const [grunt, , boss] = fight.trees;
    fight.play(2);
    fight.hit(grunt, 20);
    fight.hit(boss, 60);
    fight.play(3);
    fight.hit(boss, 60);
    fight.play(3);
    return { entries: fight.timeline.entries.slice(from), health: fight.hero.health };
  }

  it.each([3, 4, 5, 6])('a save after %i frames goes on as the fight did, in it and in a new one', (frames) => {
    const fight = begin(frames);
    expect(fight.trees.map(({ agent }) => agent.animation?.clip)).toEqual(['club', 'arrow', 'hammer']);
    const save = fight.save();
    const expected = goOn(fight);
    expect(said(fight)).toEqual(expect.arrayContaining(['boss: hammer for 20', 'boss: is stunned', 'grunt: flinches']));
    for (const loaded of [fight, new Fight()]) {
      loaded.load(save);
      expect(goOn(loaded)).toEqual(expected);
    }
  });

  it.each([3, 4, 5, 6])('a rewind to frame %i plays the same again', (frames) => {
    const fight = begin(frames);
    const rewind = fight.checkpoint();
    const expected = goOn(fight);
    rewind();
    expect(fight.trees[2].agent.animation?.clip).toBe('hammer');
    expect(goOn(fight)).toEqual(expected);
  });
});

it('has no function in any file', () => {
  const folder = new URL('trees/', import.meta.url);
  const names = readdirSync(folder).filter((name) => name.endsWith('.tree.json'));
  expect(names).toHaveLength(5);
  for (const name of names) expect(readFileSync(new URL(name, folder), 'utf8')).not.toContain('$fn');
});
