import { expect, it } from 'vitest';
import { BehaviorManager, TreeBuilder } from 'ticktree';

const VETO = [{ input: 'hasAmmo', multiplies: true }];

/** The branches that run before and after the ammunition is gone. */
function branches(addShoot) {
  const builder = new TreeBuilder('Gunner')
    .utilitySelector({ margin: 0.3 })
    .utility('Dance', [{ input: () => 0, multiplies: true }])
    .idle();
  const definition = addShoot(builder)
    .utility('Wander', () => 0.2)
    .idle({ id: 'wander' })
    .end()
    .build();
  const manager = new BehaviorManager();
  const agent = { hasAmmo: true };
  const tree = manager.spawn(definition, agent);
  return [true, false].map((hasAmmo) => {
    agent.hasAmmo = hasAmmo;
    manager.update(0.1);
    return tree.statusOf('wander') === 'running' ? 'wander' : 'shoot';
  });
}

it.each([
  ['a utility', (builder) => builder.utility('Shoot', VETO).idle()],
  ['a utility below a decorator', (builder) => builder.timeLimit(9).utility('Shoot', VETO).idle()],
  ['a subtree', (builder) => builder.subtree(new TreeBuilder('Shoot').utility('Shoot', VETO).idle().build())],
])('gives no margin to %s that is vetoed', (_, addShoot) => {
  expect(branches(addShoot)).toEqual(['shoot', 'wander']);
});

it.each([
  ['considerations', [{ input: 'hasAmmo' }]],
  ['a function', ({ hasAmmo }) => Number(hasAmmo)],
])('keeps the margin for a score of 0 from %s, also beside a vetoed rival', (_, score) => {
  expect(branches((builder) => builder.utility('Shoot', score).idle())).toEqual(['shoot', 'shoot']);
});
