import { Action, Conditional, param, taskRefs, TreeBuilder, variable } from 'ticktree';
import { Cooldown, Inverter } from 'ticktree/core';
import { expectTypeOf } from 'vitest';

class Sees extends Conditional {
  onUpdate(): boolean {
    return true;
  }
}
class OwnNegate extends Sees {
  negate = param('never');
}
class Watch extends Action {
  eyes = taskRefs(Sees);
  onUpdate(): boolean {
    expectTypeOf(this.eyes.value).toEqualTypeOf<readonly Sees[]>();
    return true;
  }
}

const builder = new TreeBuilder('T');
builder.guard('Sees', () => true, { negate: true });
builder.guard(Sees, { negate: true, abort: 'both' });
builder.blackboardGuard(variable('level', 0), '>', 1, { negate: true });
// @ts-expect-error The name is reserved.
builder.guard(OwnNegate, { negate: 'always' });
builder.decorator(Cooldown, { seconds: 1, abort: 'lowerPriority' });
// @ts-expect-error A cooldown does not abort its own child.
builder.decorator(Cooldown, { seconds: 1, abort: 'self' });
// @ts-expect-error No other decorator takes it.
builder.decorator(Inverter, { abort: 'lowerPriority' });
// @ts-expect-error Only guards take it.
builder.condition(Sees, { negate: true });

builder.action(Watch, { eyes: ['left', 'right'] });
// @ts-expect-error It takes an array.
builder.action(Watch, { eyes: 'left' });
