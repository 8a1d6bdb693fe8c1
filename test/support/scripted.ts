import { Action } from 'ticktree';

const STATUSES = { R: 'running', S: 'success', F: 'failure' };

/** An action function that gives one letter's status per update, and then stays with the last. */
export function script(letters) {
  let updates = 0;
  return () => STATUSES[letters[Math.min(updates++, letters.length - 1)]];
}

export const running = () => 'running';

/** An action class that runs for ever, unless `hooks` say otherwise. */
export function actionWith(hooks) {
  class Hooked extends Action {
    static meta = { type: 'Hooked' };

    onUpdate() {
      return 'running';
    }
  }
  Object.assign(Hooked.prototype, hooks);
  return Hooked;
}

export function errorOf(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
  throw new Error('Nothing was thrown.');
}

export function times(count, work) {
  return Array.from({ length: count }, (_, index) => work(index));
}
