// The snapshot was taken between ticks, after an `onEvent` had thrown, so the catcher has yet to fail.
import { expect, it } from 'vitest';
import { Action, BehaviorManager } from 'ticktree';
import { loadTree, TaskRegistry } from 'ticktree/data';
import { read } from './game';

class Deaf extends Action {
  static meta = { type: 'Deaf' };
  onUpdate() {
    return 'running';
  }
  onEvent() {
    throw new Error('Unheard of');
  }
}

it('goes on from a file and a snapshot with a caught error', () => {
  const definition = loadTree(read('catch-error-tree.json', 'v2'), { registry: new TaskRegistry().add('Deaf', Deaf) });
  const manager = new BehaviorManager();
  const tree = manager.restore(JSON.parse(read('catch-error-snapshot.json', 'v3')), definition);
  manager.update(1);
  expect([tree.statusOf('net'), tree.statusOf('rest')]).toEqual(['failure', 'running']);
  expect(tree.blackboard.get('problem')).toBe('T > selector > catchError > Deaf: Unheard of');
});
