// Tasks that keep each kind of state, and behave differently if a save, a swap or a rewind loses any of it.
import { Vector3 } from 'three';
import { Action, variable } from 'ticktree';
import { alarm, probed } from '../properties/probes';

/** Entity ids. A restore maps each to its neighbour. */
export const seen = variable('seen', () => new Set(), { entity: true });
export const mapEntity = (id) => (typeof id === 'number' ? id ^ 1 : id);
export const noticeEntity = ({ script }, context) => context.get(seen).add(script.between(0, 7));

/** Each definition has its own initial value, and nothing sets it. */
export const damageOf = (initial) => variable('damage', initial);

/** Each call gives a new class of the same type, as a hot reload does. */
export const loadDrifter = () =>
  probed(
    'Drifter',
    class extends Action {
      offset = new Vector3();
      visits = new Uint8Array(3);
      onStart() {
        this.offset.set(0, 0, 0);
        this.visits.fill(0);
      }
      onUpdate() {
        const axis = this.agent.script.between(0, 2);
        this.offset.setComponent(axis, this.offset.getComponent(axis) + 0.75);
        if (++this.visits[axis] > 2) return 'failure';
        return this.offset.length() > 2 ? 'success' : 'running';
      }
    },
    ['onUpdate'],
  );

/** Listens while it runs, for one alarm. */
export const Listener = probed(
  'Listener',
  class extends Action {
    stop = null;
    onStart() {
      this.listen();
    }
    onUpdate() {
      return this.stop && this.agent.script.chance(0.9) ? 'running' : 'success';
    }
    onEnd() {
      this.deafen();
    }
    onSave() {
      return this.stop !== null;
    }
    onRestore(isListening) {
      if (isListening && !this.stop) this.listen();
    }
    listen() {
      const stop = this.tree.on(alarm, () => {
        if (this.stop !== stop) this.agent.report('of rewinding', 'a listener outlived its run');
        this.agent.witness(this, 'listener');
        this.deafen();
      });
      this.stop = stop;
    }
    deafen() {
      this.stop?.();
      this.stop = null;
    }
  },
  ['onUpdate'],
);
