import { requireKnownOptions } from '../../runtime/common/options';
import { describe } from '../../runtime/common/text';
import type { CoreManager } from '../../runtime/manager/core-manager';
import { stablePathOf } from '../migration/identity';
import { crowdAtRest } from './at-rest';
import { sumState, type StateVisitor } from './list-state';
import { squadsIn, type ChecksumOptions } from './options';

/** A manager's state as JSON, to send to a peer: a hash and a short text for each field of each tree. */
export type Fingerprint = readonly {
  readonly tree: string;
  readonly fields: readonly (readonly [field: string, hash: number, value: string])[];
}[];

/** Where two fingerprints first differ. */
export interface Difference {
  /** A tree's name and spawn number, such as `Guard #3`, or else the manager, the globals or a squad. */
  readonly tree: string;
  /** Such as `variable "health"`, or a task's path and then its field. */
  readonly field: string;
  /** Short texts. One is undefined if that side has no such field, or a variable still has its initial value there. */
  readonly values: readonly [first: string | undefined, second: string | undefined];
}

function visit(where: string, manager: CoreManager, options: ChecksumOptions, visitor?: StateVisitor): number {
  const crowd = crowdAtRest(where, manager);
  requireKnownOptions(where, options, ['encode', 'squads']);
  return sumState(crowd, squadsIn(where, options), options.encode, visitor);
}

/** An unsigned 32-bit number that is equal for equal states, on every JavaScript engine. */
export function checksum(manager: CoreManager, options: ChecksumOptions = {}): number {
  return visit('checksum', manager, options);
}

/** All that `checksum` sums up, for `firstDifference`. */
export function fingerprint(manager: CoreManager, options: ChecksumOptions = {}): Fingerprint {
  const trees: { tree: string; fields: [string, number, string][] }[] = [];
  visit('fingerprint', manager, options, {
    enter: (tree) => trees.push({ tree, fields: [] }),
    field: (name, value, hash, node, outerPath) => {
      // The id tells apart two tasks that have one path.
      const task = node && `${outerPath}${stablePathOf(node.info)} (${node.info.id}): `;
      trees[trees.length - 1].fields.push([(task ?? '') + name, hash, shortText(value)]);
    },
  });
  return trees;
}

/** The first tree and field in which two fingerprints differ, or undefined if they do not. */
export function firstDifference(first: Fingerprint, second: Fingerprint): Difference | undefined {
  if (!Array.isArray(first) || !Array.isArray(second)) {
    throw new TypeError('firstDifference takes two results of fingerprint(manager).');
  }
  for (const [tree, mine, theirs] of pairUp(first, second, (entry) => entry.tree)) {
    if (!mine || !theirs) return { tree, field: 'existence', values: [mine && 'exists', theirs && 'exists'] };
    for (const [field, a, b] of pairUp<Fingerprint[number]['fields'][number]>(
      mine.fields,
      theirs.fields,
      ([name]) => name,
    )) {
      if (a?.[1] !== b?.[1]) return { tree, field, values: [a?.[2], b?.[2]] };
    }
  }
  return undefined;
}

/** The items of two lists by their keys. One that only the second has comes after the key that it follows there. */
function pairUp<Item>(
  first: readonly Item[],
  second: readonly Item[],
  keyOf: (item: Item) => string,
): [string, Item?, Item?][] {
  const inFirst = new Set(first.map(keyOf));
  const inSecond = new Map(second.map((item) => [keyOf(item), item]));
  const pairs: [string, Item?, Item?][] = [];
  let next = 0;
  const addOwnOfSecond = (): void => {
    for (; next < second.length && !inFirst.has(keyOf(second[next])); next++) {
      pairs.push([keyOf(second[next]), undefined, second[next]]);
    }
  };
  for (const item of first) {
    addOwnOfSecond();
    const other = inSecond.get(keyOf(item));
    pairs.push([keyOf(item), item, other]);
    if (other !== undefined) next++;
  }
  addOwnOfSecond();
  return pairs;
}

/** One level of an array or an object, which is mostly enough to see the difference. */
function shortText(value: unknown): string {
  if (typeof value !== 'object' || value === null) return describe(value);
  const entries = Object.entries(value);
  const items = entries
    .slice(0, 8)
    .map(([name, item]) => (Array.isArray(value) ? '' : `${describe(name)}: `) + describe(item));
  const text = items.concat(entries.length > 8 ? '…' : []).join(', ');
  return Array.isArray(value) ? `[${text}]` : `{${text}}`;
}
