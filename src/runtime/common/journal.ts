// Some things that hooks change cannot be found from the trees, so a checkpoint cannot copy them. They are reported here.

/** A manager has one from its first checkpoint on. */
export interface Journal {
  /** A listener has been added or removed. `turn` switches it on or off. */
  noteListener(turn: (isOn: boolean) => void, isOn: boolean): void;
  /** A squad's blackboard is about to be used. */
  noteSquad(squad: object): void;
}

/** Whatever has a journal, or may come to have one. */
export interface Journalled {
  readonly journal: Journal | null;
}

/** The journal of the manager that is at work now. */
export const atWork: { journal: Journal | null } = { journal: null };

/** For a listener that has just been added. Returns the function that removes it. A rewind can undo both. */
export function journalled(turn: (isOn: boolean) => void): () => void {
  let isOn = true;
  const set = (wanted: boolean): void => {
    if (wanted !== isOn) turn((isOn = wanted));
  };
  atWork.journal?.noteListener(set, true);
  return () => {
    if (isOn) atWork.journal?.noteListener(set, false);
    set(false);
  };
}
