// Who holds each thing in one manager, and who waits for it. This is only an index: the state is in the fields of the
// claim tasks, where snapshots, swaps and checkpoints find it, and the index is made again from those.
import { getOrMake } from '../common/cached';
import { NOTES } from '../common/makers';
import { moveToBack, Ring, unlink } from '../common/ring';
import type { Runner } from '../engine/state/runner';
import type { BaseTree } from './base-tree';
import type { CoreManager, SpawnedTree } from './core-manager';
import { CROWD, managedRunnerOf, type Crowd } from './crowd';
import { bySpawnOrder } from './tree-index';

/** It is a registered symbol, so that two copies of the library keep one index. */
export const PLACE: unique symbol = /* @__PURE__ */ Symbol.for('ticktree.place');

/** Waiters have the turns from 1 up. Snapshots store these numbers. */
export const enum Turn {
  None = -1,
  Holding = 0,
}

/** A claim task, as the index sees it. */
export interface Claimant {
  claimed: unknown;
  /** Its `max`. */
  places: number;
  turn: number;
  [PLACE]: Place | null;
  readonly tree: BaseTree;
  wake(): void;
}

/** Waiters are linked in a ring, so that serving the first and losing any other both take constant time. */
class Link extends Ring {
  declare previous: Link;
  declare next: Link;
  /** All the claims that one tree has on the thing. They have one turn. */
  readonly claims: Claimant[] = [];
}

/** One tree's place at a thing. */
export interface Place extends Link {
  readonly line: Line;
}

/** The holders of one thing. It is also the start and the end of the ring of its waiters. */
export class Line extends Link {
  readonly holders = new Map<BaseTree, Link>();
  readonly waiters = new Map<BaseTree, Link>();

  constructor(readonly ledger: Ledger) {
    super();
  }
}

interface Ledger {
  /** By `claimKeyOf`, and only for the things that are held or waited for. */
  readonly lines: Map<unknown, Line>;
  /** The lines whose waiters came from a restore or a rewind, in any order. */
  readonly unsorted: Set<Line>;
}

type CrowdWithLedger = Crowd & { ledger?: Ledger };

/** Two things are one if their keys are. That of a generated point is its place, and any other thing is its own. */
export function claimKeyOf(thing: unknown): unknown {
  return NOTES.placeKeyOf?.(thing) ?? thing;
}

export function lineOf(crowd: Crowd, thing: unknown): Line | undefined {
  return (crowd as CrowdWithLedger).ledger?.lines.get(claimKeyOf(thing));
}

/** The trees that hold a thing through `claim`, in spawn order. Those that only wait for it are left out. */
export function holdersOf<Agent = unknown>(manager: CoreManager, thing: unknown): SpawnedTree<NoInfer<Agent>>[] {
  const trees = Array.from(lineOf(manager[CROWD], thing)?.holders.keys() ?? []);
  return trees.sort(bySpawnOrder) as SpawnedTree<Agent>[];
}

/** Whether this tree would have to wait for a thing, because other trees hold all `max` places or are in line for one. */
export function isTaken(tree: BaseTree, thing: unknown, max: number = 1): boolean {
  const line = lineOf(managedRunnerOf(tree).host, thing);
  return line ? !line.holders.has(tree) && (line.holders.size >= max || line.waiters.size > 0) : max < 1;
}

/** Gives a claim its thing if that is free. Otherwise, if it `waits`, it goes to the back of the line. */
export function request(claim: Claimant, waits: boolean): void {
  if (!isTaken(claim.tree, claim.claimed, claim.places)) enter(claim, Turn.Holding);
  else if (waits) {
    const line = openLine(claim);
    // The line has to be sorted before its last turn is known.
    serve(line);
    serve(enter(claim, (line.previous.claims[0]?.turn ?? 0) + 1));
  }
}

/**
 * Gives a restored claim the place that it was saved with, unless it held a thing that is full by now.
 * Waiters are not served yet, since the tree that held the thing may be the next to be restored.
 */
export function readmit(claim: Claimant): void {
  const { holders } = openLine(claim);
  // Holders may differ in their `max` and come back in any order, so the largest decides.
  const hasRoom =
    claim.places > holders.size ||
    holders.has(claim.tree) ||
    Array.from(holders.values()).some((holder) => fits(holder, holders.size));
  if (claim.turn > 0 || hasRoom || holders.size === 0) reenter(claim);
  else claim.turn = Turn.None;
}

/** Gives up a claim's place, if it has one. */
export function release(claim: Claimant): void {
  const { tree, [PLACE]: place } = claim;
  claim.turn = Turn.None;
  if (!place) return;
  const { line, claims } = place;
  claim[PLACE] = null;
  claims.splice(claims.indexOf(claim), 1);
  if (claims.length > 0) return;
  if (line.waiters.delete(tree)) unlink(place);
  else line.holders.delete(tree);
  serve(line);
  if (line.holders.size + line.waiters.size === 0) line.ledger.lines.delete(claimKeyOf(claim.claimed));
}

/** Hands the free places to the first waiters, and wakes them. No hook runs, so it is safe anywhere. */
export function serve(line: Line): void {
  const { holders, waiters } = line;
  if (line.ledger.unsorted.delete(line)) {
    for (const place of Array.from(waiters.values()).sort((a, b) => a.claims[0].turn - b.claims[0].turn)) {
      moveToBack(line, place);
    }
  }
  for (let place; fits((place = line.next), holders.size);) {
    const { tree } = place.claims[0];
    unlink(place);
    waiters.delete(tree);
    holders.set(tree, place);
    for (const claim of place.claims) {
      claim.turn = Turn.Holding;
      claim.wake();
    }
  }
}

function fits({ claims }: Link, holderCount: number): boolean {
  for (const claim of claims) if (claim.places > holderCount) return true;
  return false;
}

/** A tree that has a place at the thing already shares it, and with it the turn. */
function enter(claim: Claimant, turn: number): Line {
  const { tree } = claim;
  const line = openLine(claim);
  let place = line.holders.get(tree) ?? line.waiters.get(tree);
  if (!place) {
    place = Object.assign(new Link(), { line });
    (turn > 0 ? line.waiters : line.holders).set(tree, place);
    if (turn > 0) moveToBack(line, place);
  }
  claim.turn = place.claims[0]?.turn ?? turn;
  claim[PLACE] = place as Place;
  place.claims.push(claim);
  return line;
}

function reenter(claim: Claimant): void {
  const line = enter(claim, claim.turn);
  if (claim.turn > 0) line.ledger.unsorted.add(line);
}

function openLine({ tree, claimed }: Claimant): Line {
  const crowd: CrowdWithLedger = managedRunnerOf(tree).host;
  const ledger = (crowd.ledger ??= createLedger(crowd));
  return getOrMake(ledger.lines, claimKeyOf(claimed), () => new Line(ledger));
}

function createLedger(crowd: Crowd): Ledger {
  const unsorted = new Set<Line>();
  // If the holder of a thing did not come back from a restore, nothing else would serve its sleeping waiters.
  crowd.tickListeners.add(() => unsorted.forEach(serve));
  return { lines: new Map(), unsorted };
}

/** Makes the index again, after a rewind has put the fields of the claim tasks back. */
export function reindexClaims(crowd: CrowdWithLedger): void {
  const ledger = crowd.ledger;
  if (!ledger) return;
  ledger.lines.clear();
  ledger.unsorted.clear();
  crowd.scheduler.runners.forEach(reenterAll);
}

function reenterAll({ slots, embedded }: Runner): void {
  for (const task of slots as unknown as (Claimant | null)[]) {
    if (!task || !(PLACE in task)) continue;
    task[PLACE] = null;
    if (task.turn >= 0) reenter(task);
  }
  embedded?.forEach(reenterAll);
}
