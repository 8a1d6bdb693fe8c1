import { Action, param, type TaskStatus } from 'ticktree';

export interface Performer {
  report(text: string): void;
}

/** Stands in for an animation: reports the task's name, runs for `seconds`, then succeeds. */
export class Perform extends Action<Performer> {
  seconds = param(Infinity);

  private endsAt = 0;

  override onStart(): void {
    this.endsAt = this.time + this.seconds.value;
    this.agent.report(this.name);
  }

  override onUpdate(): TaskStatus {
    return this.time >= this.endsAt ? 'success' : 'running';
  }

  override onAbort(): void {
    this.agent.report(`${this.name} is interrupted`);
  }
}
