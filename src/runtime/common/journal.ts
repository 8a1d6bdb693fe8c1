// Some things that hooks change cannot be found from the trees, so a checkpoint cannot copy them. They are reported here.

/** A manager has one from its first checkpoint on. */
export interface Journal {
  /** Something has been switched on or off, as a listener is. `turn` switches it. */
  noteSwitch(turn: (isOn: boolean) => void, isOn: boolean): void;
  /** A squad's blackboard is about to be used. */
  noteSquad(squad: object): void;
}

/** A manager's crowd, which has a journal or may come to have one. */
export interface Journalled {
  readonly journal: Journal | null;
  readonly active: { readonly depth: number };
}

/** The crowd that is at work now, and the one whose task added the listener that is being called. */
export const atWork: { crowd: Journalled | null; listening: Journalled | null } = { crowd: null, listening: null };

/** The crowd whose task is acting now, in a hook or in a listener. It is null if the game is. */
export function actingCrowd(): Journalled | null {
  return atWork.crowd?.active.depth ? atWork.crowd : atWork.listening;
}

/**
 * For something that has just been switched on. Returns the function that switches it off. A rewind undoes what a task
 * did of either. What a task switched on is the tree's state, so a rewind brings that back whoever switched it off.
 */
export function journalled(turn: (isOn: boolean) => void): () => void {
  const owner = actingCrowd();
  let isOn = true;
  const set = (wanted: boolean): void => {
    if (wanted !== isOn) turn((isOn = wanted));
  };
  owner?.journal?.noteSwitch(set, true);
  return () => {
    if (isOn) (owner ?? actingCrowd())?.journal?.noteSwitch(set, false);
    set(false);
  };
}
