// Written out one by one, as a game's are: classes from a factory would share their compiled code.
import { Action, Conditional, param, Service } from 'ticktree';
import { act } from '../workloads/agents.js';

export class Sense extends Service {
  static meta = { type: 'sense' };
  distance = param.output();

  onService() {
    this.distance.value = this.agent.distance;
  }
}

export class Tire extends Service {
  static meta = { type: 'tire' };
  energy = param.inOut();

  onService() {
    this.energy.value = Math.max(0, this.energy.value - 7);
  }
}

export class IsWithin extends Conditional {
  static meta = { type: 'isWithin' };
  distance = param.required();
  range = param(10);

  onUpdate() {
    return this.distance.value < this.range.value ? 'success' : 'failure';
  }
}

export class IsInMood extends Conditional {
  static meta = { type: 'isInMood' };
  mood = param(0);

  onUpdate() {
    return this.agent.mood === this.mood.value ? 'success' : 'failure';
  }
}

export class Walk extends Action {
  static meta = { type: 'walk' };
  speed = param(1);
  length = param(40);
  walked = 0;

  onStart() {
    this.walked = 0;
  }

  onUpdate() {
    act(this.agent, 1);
    this.walked += this.speed.value;
    return this.walked < this.length.value ? 'running' : 'success';
  }
}

export class Strike extends Action {
  static meta = { type: 'strike' };
  damage = param(1);

  onUpdate() {
    act(this.agent, 2 + this.damage.value);
    return 'success';
  }
}

export class Rest extends Action {
  static meta = { type: 'rest' };
  energy = param.inOut();

  onUpdate() {
    act(this.agent, 3);
    this.energy.value += 2;
    return this.energy.value < 100 ? 'running' : 'success';
  }
}

export class Search extends Action {
  static meta = { type: 'search' };
  places = param(8);
  left = 0;

  onStart() {
    this.left = this.places.value;
  }

  onUpdate() {
    act(this.agent, 4);
    return --this.left > 0 ? 'running' : 'success';
  }

  onAbort() {
    act(this.agent, 5);
  }
}
