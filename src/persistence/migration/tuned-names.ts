// An imported MDSL task is named after its text, as in `wait [500]`, so tuning a number renames it.
// Swaps and restores still have to know it as the same task.
import { indexIn } from '../../runtime/common/index-in';
import type { Identity } from './identity';

/** Blanks each number, or list of numbers, between the brackets of an MDSL task's name. Other names stay as they are. */
function withoutNumbers(type: string, name: string): string {
  return type.startsWith('mdsl.') ? name.replace(/([[(]|, )-?\d[\d.e+-]*(, -?\d[\d.e+-]*)*(?=[,)\]])/g, '$1#') : name;
}

/** The name of each task of `now`, or the name that it had in `before` if only its numbers have changed. */
export function formerNames(before: readonly Identity[], now: readonly Identity[]): (string | undefined)[] {
  const numbers = new Map<string, number>();
  // The tasks of a group have the same path but for numbers.
  const groupsOf = (tasks: readonly Identity[]): number[][] => {
    const keys: number[] = [];
    const groups: number[][] = [];
    tasks.forEach(({ parent, type, name }, index) => {
      keys.push(indexIn(numbers, JSON.stringify([keys[parent], type, name && withoutNumbers(type, name)])));
      (groups[keys[index]] ??= []).push(index);
    });
    return groups;
  };
  const oldGroups = groupsOf(before);
  const names = now.map(({ name }) => name);
  groupsOf(now).forEach((group, key) => {
    let former = (oldGroups[key] ?? []).map((index) => before[index].name);
    const current = group.map((index) => names[index]);
    const isTunedInPlace = former.length === current.length && `${[...former].sort()}` !== `${[...current].sort()}`;
    if (!isTunedInPlace) {
      // Tasks were added, removed or moved, so a name that is in both trees is the best sign of the same task.
      const [had, has] = [new Set(former), new Set(current)];
      group = group.filter((index) => !had.has(names[index]));
      former = former.filter((name) => !has.has(name));
    }
    group.forEach((index, place) => (names[index] = former[place] ?? names[index]));
  });
  return names;
}
