// How the cooldowns of one tree with the same tag close together. `all` is what `findTasks` gives for that tree.
import { isVariable } from '../../blackboard/variable';
import type { TaskInfo } from '../../definition/flatten';

interface Timer {
  readonly taskInfo: TaskInfo;
  readonly tag: { readonly value: string };
  readonly readyAt: number;
}

/** Of the cooldowns that get their tag from the same constant or variable, the one that is ready last. */
type Latest = readonly [byConstant: Map<unknown, Timer>, byVariable: Map<unknown, Timer>];

/** A tree with up to this many cooldowns asks them all, and saves the memory of a `Latest`. */
const FEW_COOLDOWNS = 16;

/** By `all`, which is a new array whenever the tree's tasks have changed. */
const latestOf = new WeakMap<readonly Timer[], Latest>();

/** The time on the tree's clock at which the last cooldown with this tag is ready. */
export function openingTimeOfTag(all: readonly Timer[], tag: string): number {
  let time = 0;
  for (const timer of candidatesFor(all, tag)) if (timer.tag.value === tag) time = Math.max(time, timer.readyAt);
  return time;
}

/** Takes note of a new `readyAt`. After a time that may have gone back, any other could be the latest, so all are asked again. */
export function noteTimer(all: readonly Timer[], timer: Timer, isLater: boolean): void {
  const latest = latestOf.get(all);
  if (!isLater) latestOf.delete(all);
  else if (latest) keepIfLatest(latest, timer);
}

/** Some of the cooldowns. The one with this tag that is ready last is among them. */
function candidatesFor(all: readonly Timer[], tag: string): readonly Timer[] {
  if (all.length <= FEW_COOLDOWNS) return all;
  let latest = latestOf.get(all);
  if (!latest) {
    latestOf.set(all, (latest = [new Map(), new Map()]));
    for (const timer of all) keepIfLatest(latest, timer);
  }
  const [byConstant, byVariable] = latest;
  return Array.from(byVariable.values()).concat(byConstant.get(tag) ?? []);
}

function keepIfLatest([byConstant, byVariable]: Latest, timer: Timer): void {
  const isBound = isVariable(timer.taskInfo.spec.options.tag);
  const [timers, source] = isBound ? [byVariable, timer.tag] : [byConstant, timer.tag.value];
  if (timer.readyAt > (timers.get(source)?.readyAt ?? -1)) timers.set(source, timer);
}
