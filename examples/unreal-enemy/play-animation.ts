import { LatentAction, param, type Finish } from 'ticktree';
import type { Enemy } from './enemy';

/** Plays an animation to its end. If it is aborted, the next branch waits until the animation has blended out. */
export class PlayAnimation extends LatentAction<Enemy> {
  seconds = param.required<number>({ type: 'seconds' });

  override onExecute(finish: Finish): void {
    this.agent.report(`starts "${this.name}"`);
    this.agent.animator.play(this.seconds.value, finish);
  }

  override onAbort(): void {
    const { agent, name } = this;
    const finishAbort = this.deferAbort();
    agent.report(`breaks off "${name}"`);
    agent.animator.blendOut(() => {
      agent.report(`has blended out of "${name}"`);
      finishAbort();
    });
  }
}
