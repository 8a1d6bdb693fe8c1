import { brand } from '../common/brand';
import { param, type ParamOptions } from '../definition/param';
import { runnerOf } from '../engine/link';
import { Decorator } from './decorator';

// One object for all services, since a param that is left at its default keeps its options.
const SECONDS: ParamOptions = { type: 'seconds' };

/**
 * A decorator that does some work beside its child: when it starts, and then at an interval for as long as it runs.
 * The calls come at the start of a tick, before watches are checked. The timer lasts one run.
 */
export abstract class Service<Agent = unknown, World = unknown> extends Decorator<Agent, World> {
  /** The seconds between calls. With 0, every tick has one. */
  interval = param(0, SECONDS);
  /** Each interval is longer or shorter by a random time up to this, so that a crowd does not think in one frame. */
  deviation = param(0, SECONDS);

  /** The work to do in each call. */
  abstract onService(): void;

  /** The seconds until the next call. It is asked before each call. */
  nextInterval(): number {
    const deviation = this.deviation.value;
    return this.interval.value + (deviation > 0 ? (runnerOf(this).random.draw() * 2 - 1) * deviation : 0);
  }
}
brand(Service, 'decorator');
