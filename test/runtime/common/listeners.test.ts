import { expect, test } from 'vitest';
import { Listeners, Subscription } from '../../../src/runtime/common/listeners';

class Entry extends Subscription {
  heard = 0;
  onHear = () => {};
  hear() {
    this.heard++;
    this.onHear();
  }
}

function listOf(count) {
  const list = new Listeners();
  const entries = Array.from({ length: count }, () => new Entry());
  for (const entry of entries) list.insert(entry);
  return { list, entries };
}

function expectAlone(entry) {
  expect(entry.list).toBeNull();
  expect(entry.previous).toBe(entry);
  expect(entry.next).toBe(entry);
}

test('a removed entry holds on to no other', () => {
  const { list, entries } = listOf(3);
  list.remove(entries[1]);
  expectAlone(entries[1]);
});

test('a call goes on past entries that are removed under it, and they then hold on to no other', () => {
  const { list, entries } = listOf(4);
  entries[1].onHear = () => [1, 2].forEach((index) => list.remove(entries[index]));
  list.call();
  expect(entries.map(({ heard }) => heard)).toEqual([1, 1, 0, 1]);
  expectAlone(entries[1]);
  expectAlone(entries[2]);
});

test('an entry that leaves and comes back during a call keeps its turn, and those after it', () => {
  const { list, entries } = listOf(3);
  entries[0].onHear = () => {
    list.remove(entries[1]);
    list.insert(entries[1]);
  };
  list.call();
  entries[0].onHear = () => {};
  list.call();
  expect(entries.map(({ heard }) => heard)).toEqual([2, 2, 2]);
});
