import { Action, param } from 'ticktree';

export class Dig extends Action {
  static meta = { type: 'dig' };
  depth = param(1);
  onUpdate() {
    this.agent.report = `digs ${this.depth.value}`;
    return true;
  }
}

export function unused(agent) {
  agent.report = 'No tree uses this.';
}
