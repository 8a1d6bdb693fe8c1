import { describe, expect, it } from 'vitest';
import { bind, BuildError, computed, TreeBuilder, variable } from 'ticktree';
import { errorOf } from '../../support/scripted';

const hp = variable('hp', 10);
const mood = variable('mood', 'calm', { choices: ['calm', 'angry'] });
const damage = variable('damage', 8);
const build = (fragment) => new TreeBuilder('T').use(fragment).build();

function refusalOf(fragment) {
  const error = errorOf(() => build(fragment));
  expect(error).toBeInstanceOf(BuildError);
  return error.problems.map(({ message }) => message).join('\n');
}

describe('a comparison', () => {
  const everywhere = (...test) => [
    (b) => b.compare(...test),
    (b) => b.blackboardGuard(...test).idle(),
    (b) =>
      b
        .states({ transitions: [{ to: 'idle', when: test }] })
        .idle()
        .end(),
  ];

  it.each([
    [hp, '<', 'low'],
    [hp, '<', null],
    [hp, '>=', () => 1],
    [hp, '==', '10'],
    [hp, '!=', true],
    [hp, '==', variable('title', '')],
    [mood, '==', 'agnry'],
  ])('of %j %s %j is refused wherever it stands', (...test) => {
    for (const fragment of everywhere(...test)) expect(refusalOf(fragment)).toContain('never changes');
  });

  it.each([
    ['hp', '<', 30],
    [() => 1, '==', 1],
    [hp, '<', undefined],
  ])('of %j %s %j is refused', (...test) => {
    expect(refusalOf((b) => b.compare(...test))).toContain('never changes');
  });

  it.each([
    [hp, '<', '30'],
    [hp, '==', null],
    [mood, '!=', 'angry'],
    [mood, '<', 'b'],
    [variable('target', null), '==', 'door'],
    [variable('either', 0, { type: 'any' }), '==', 'door'],
    [computed(() => 1), '<', hp],
  ])('of %j %s %j is taken', (...test) => {
    for (const fragment of everywhere(...test)) expect(() => build(fragment)).not.toThrow();
  });
});

describe('a subtree', () => {
  const strike = new TreeBuilder('Strike').wait(damage).build();
  const bound =
    (binding, tree = strike) =>
    (b) =>
      b.subtree(tree, { bind: [binding] });

  it('refuses a misspelt key, but takes one that only its functions may use', () => {
    expect(refusalOf(bound(bind(variable('damge', 0), 1)))).toContain('no variable "damge". Did you mean "damage"?');
    expect(() => build(bound(bind(hp, 1)))).not.toThrow();
  });

  it('refuses a constant or a variable that its key cannot hold', () => {
    expect(refusalOf(bound(bind(damage, '16')))).toContain('"damage" must be a number, not "16".');
    expect(refusalOf(bound(bind(damage, variable('title', ''))))).toContain('the variable "title" holds a string');
    expect(refusalOf(bound(bind(damage, mood)))).toContain('must be a number, not "calm"');
    expect(refusalOf(bound(bind(mood, 'sad'), variable('plan', strike)))).toContain('must be one of');
    expect(refusalOf(bound(bind(mood, variable('other', 'sad'))))).toContain('must be one of');
    expect(() => build(bound(bind(damage, null)))).not.toThrow();
  });

  it('refuses initial values that clash, unless the tree chooses one or binds it', () => {
    const strong = variable('damage', 16);
    const smash = new TreeBuilder('Smash').wait(strong).build();
    const both = (options) => (b) => b.sequence().subtree(strike).subtree(smash, options).end();
    expect(refusalOf(both())).toContain('"damage" starts at both 8 and 16');
    expect(refusalOf((b) => b.sequence().subtree(strike).wait(strong).end())).toContain('starts at both');
    expect(build((b) => b.declare(strong).use(both())).variables).toEqual([strong]);
    expect(build(both({ bind: [bind(strong, 16)] })).variables).toEqual([damage]);
  });
});
