// A noise goes at once to the listeners in earshot, and each keeps it until its next call. It wakes none of them.
import { requireKnownOptions } from '../runtime/common/options';
import { describe } from '../runtime/common/text';
import type { CoreManager } from '../runtime/manager/core-manager';
import { CROWD } from '../runtime/manager/crowd';
import type { Point } from './agent';
import { requirePoint } from './checks';
import { copyOf } from './geometry';
import { forEachListener, offer } from './listeners';
import { handOutStored, NOISES } from './stored-noises';

/** The options of `reportNoise`. */
export interface NoiseOptions {
  /** How far it carries. */
  radius: number;
  /** Who made it. If that is one of a listener's candidates, the listener now knows where it was. */
  source?: unknown;
}

/** Makes a noise, which each `perceive` service that is within its radius now hears at its next call. It can be called at any time. */
export function reportNoise(manager: CoreManager, position: Point, options: NoiseOptions): void {
  if (!manager?.[CROWD]) throw new TypeError(`reportNoise takes the manager first, not ${describe(manager)}.`);
  requirePoint('reportNoise: the position', position);
  requireKnownOptions('reportNoise', options, ['radius', 'source']);
  const { radius, source = null } = options;
  if (typeof radius !== 'number' || !(radius >= 0)) {
    throw new RangeError(`reportNoise: "radius" must be a number, 0 or more, not ${describe(radius)}.`);
  }
  // The position may be the point of an accessor, which asking for a listener's position overwrites.
  const noise = { position: copyOf(position), radius, source };
  handOutStored(manager[CROWD], manager.globals.get(NOISES));
  forEachListener(manager[CROWD].scheduler.roster.members, (listener) => offer(listener, noise));
}
