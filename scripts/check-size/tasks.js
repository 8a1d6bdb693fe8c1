// Small stand-ins for the tasks of examples/enemies, so that the sizes are those of the library and the tree.
import { Action, Decorator, param } from 'ticktree/core';

export class Animate extends Decorator {
  static meta = { type: 'animate' };
  clip = param.required({ type: 'string' });
  windUp = param(1, { type: 'seconds' });

  onStart() {
    this.agent.play(this.clip.value, this.windUp.value);
  }
}

export class Strike extends Action {
  static meta = { type: 'strike' };
  weapon = param.required({ type: 'string' });
  damage = param.required({ type: 'number' });

  onUpdate() {
    return this.agent.strike(this.weapon.value, this.damage.value);
  }
}

export class Say extends Action {
  static meta = { type: 'say' };
  text = param.required({ type: 'string' });

  onUpdate() {
    return this.agent.say(this.text.value);
  }
}
