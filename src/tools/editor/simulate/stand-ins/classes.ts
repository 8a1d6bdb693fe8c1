// Task classes that look like the game's in a graph, and hold none of its code.
import { Action } from '../../../../runtime/base-tasks/action';
import { Composite } from '../../../../runtime/base-tasks/composite';
import { Conditional } from '../../../../runtime/base-tasks/conditional';
import { Decorator } from '../../../../runtime/base-tasks/decorator';
import type { Task } from '../../../../runtime/base-tasks/task';
import { setField } from '../../../../runtime/common/plain-data';
import { ownMeta } from '../../../../data/files/registry-entries';
import { TaskRegistry } from '../../../../data/files/task-registry';
import { ParamField } from '../../../../runtime/definition/param';
import { factsOf, type ClassFacts, type TaskClass, type TaskMeta } from '../../../../runtime/definition/task-class';
import type { Palette, PaletteParam } from '../../protocol';

type Shape = Pick<ClassFacts, 'kind' | 'params' | 'isParallel' | 'maxChildren'> & { readonly abortsOn: unknown };

const BASES = { action: Action, conditional: Conditional, composite: Composite, decorator: Decorator };

/** A subclass with these members, which passes for `Class` in the graph. */
export function withMembers<Self = Task>(Class: TaskClass, members: object & ThisType<Self>): TaskClass {
  class StandIn extends Class {
    static override readonly meta = ownMeta(Class);
  }
  Object.defineProperties(StandIn.prototype, Object.getOwnPropertyDescriptors(members));
  return StandIn;
}

/** A class with the type, kind, params and abort rule of `Class`. A parent does what one that overrides nothing does. */
export function blankOf(Class: TaskClass): TaskClass {
  const facts = factsOf(Class);
  return blank(ownMeta(Class), { ...facts, abortsOn: facts.fields.abortsOn });
}

/** Loads the user's types with their kinds and params, so that a file is checked as it is in the game. */
export function registryOf({ tasks }: Palette): TaskRegistry {
  const registry = new TaskRegistry();
  for (const { type, kind, builtIn, meta, params, isParallel, maxChildren = Infinity, abortsOn } of tasks) {
    if (builtIn || kind === 'guard' || kind === 'subtree') continue;
    const fields = new Map(params.map((param) => [param.name, fieldOf(param)]));
    registry.add(type, blank({ ...meta, type }, { kind, params: fields, isParallel, maxChildren, abortsOn }));
  }
  return registry;
}

function fieldOf({ use, type, required, choices, default: value }: PaletteParam): ParamField {
  // The class that a reference must have is not known here.
  if (use === 'task') return new ParamField(undefined, 'input', required, { type });
  // A type that may only have been inferred from the default lets null through.
  return new ParamField(value, use, required, { choices, type: typeof value === type ? undefined : type });
}

function blank(meta: TaskMeta | undefined, { kind, params, isParallel, maxChildren, abortsOn }: Shape): TaskClass {
  class Blank extends (BASES[kind] as unknown as new () => object) {
    static readonly meta = meta;

    constructor() {
      super();
      if (kind === 'conditional' && abortsOn) setField(this, 'abortsOn', abortsOn);
      for (const [name, { value, use, required, options }] of params) {
        setField(this, name, new ParamField(value, use, required, options));
      }
    }
  }
  const isParent = kind === 'composite' || kind === 'decorator';
  return withMembers(
    Blank,
    isParent ? { maxChildren: () => maxChildren, canRunParallelChildren: () => isParallel } : { onUpdate: () => false },
  );
}
