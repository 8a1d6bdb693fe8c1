import type { CoreManager } from '../../runtime/manager/core-manager';

const PAUSES = Symbol.for('ticktree.pauses');

/** Every copy of the library finds the same one, so that none takes the pause of another's page for the game's. */
export function sharedPauseOf(manager: CoreManager): SharedPause {
  const pauses = ((globalThis as { [PAUSES]?: WeakMap<CoreManager, SharedPause> })[PAUSES] ??= new WeakMap());
  if (!pauses.has(manager)) pauses.set(manager, new SharedPause(manager));
  return pauses.get(manager)!;
}

/**
 * Whose a manager's pause is. The pages and the game write the same flag, and the game's `paused = true` changes nothing
 * that could be seen later. So, for as long as a page holds the manager, the flag is an accessor that hears the game.
 */
export class SharedPause {
  /** The page that made the pause. A pause that the game made is the game's to end. */
  owner: object | undefined = undefined;
  /** The page that has let the manager go for a tick, which has not ended yet. */
  stepper: object | undefined = undefined;
  private stopListening: (() => void) | undefined = undefined;

  constructor(private readonly manager: CoreManager) {}

  /** Sets the flag on behalf of a page. */
  set(paused: boolean, owner: object | undefined, stepper?: object): void {
    this.stopListening?.();
    this.manager.paused = paused;
    this.owner = owner;
    this.stepper = stepper;
    if (owner ?? stepper) this.listen();
  }

  private listen(): void {
    const { manager } = this;
    const own = Object.getOwnPropertyDescriptor(manager, 'paused');
    // The flag of a sealed manager cannot be listened to.
    if (!own?.configurable) return;
    const { paused } = manager;
    Object.defineProperty(manager, 'paused', {
      // A reactive store may have put an accessor of its own there.
      get: own.get ?? (() => paused),
      set: (value: boolean) => this.hearGame(value),
    });
    this.stopListening = () => {
      this.stopListening = undefined;
      Object.defineProperty(manager, 'paused', own);
    };
  }

  /** The game's word stands, except that a step which is under way still ends in a pause, which is then a page's. */
  private hearGame(paused: boolean): void {
    const stepper = paused ? undefined : this.stepper;
    this.set(paused, stepper && (this.owner ?? stepper), stepper);
  }
}
