// What a variant's file says, value by value, so that each can be shown and reverted.
import { OVERRIDE_MAPS, type JsonObject } from '../../../data/files/format';
import { memberOf, withMember } from '../document/json';
import { objectIn } from '../document/task-facts';
import { overrideOf, type Variant } from './variant';

export interface Difference {
  readonly label: string;
  /** The names that lead to it in the variant's file. */
  readonly path: readonly string[];
  readonly value: unknown;
  /** What the base has there. */
  readonly inherited: unknown;
}

export function differencesOfTask({ own, counterparts }: Variant, key: string): Difference[] {
  const was = counterparts.get(key);
  if (!was) return [];
  return membersOf(overrideOf(own, was), was.fields, ['override', was.fields.id as string]).flatMap((one) => {
    if (OVERRIDE_MAPS.includes(one.label)) return membersOf(one.value, one.inherited, one.path);
    if (one.label !== 'replace') return [one];
    return [{ ...one, label: 'task', value: memberOf(one.value, 'type'), inherited: was.fields.type }];
  });
}

export function differencesOfVariables({ own, inherited }: Variant): Difference[] {
  return membersOf(own.variables, inherited.fields.variables, ['variables']).flatMap((variable) => {
    if (variable.inherited === undefined) return [{ ...variable, value: memberOf(variable.value, 'initial') }];
    return membersOf(variable.value, variable.inherited, variable.path).map((one) => ({
      ...one,
      label: one.label === 'initial' ? variable.label : `${variable.label} ${one.label}`,
    }));
  });
}

export function differencesOfSettings({ own, inherited }: Variant): Difference[] {
  return membersOf(own.settings, inherited.fields.settings, ['settings']);
}

/** The ids whose overrides reach no task: the base no longer has one, or it is below a replacement. */
export function lostIds({ own, counterparts }: Variant): string[] {
  const reached = new Set(Array.from(counterparts.values(), ({ fields }) => fields.id));
  return Object.keys(objectIn(own.override)).filter((id) => !reached.has(id));
}

/** A variant's file without one difference, and without the objects that this leaves empty. */
export function without(own: unknown, [name, ...rest]: readonly string[]): JsonObject | undefined {
  return withMember(own, name, rest.length > 0 ? without(memberOf(own, name), rest) : undefined);
}

function membersOf(own: unknown, inherited: unknown, path: readonly string[]): Difference[] {
  return Object.entries(objectIn(own)).map(([label, value]) => ({
    label,
    path: [...path, label],
    value,
    inherited: memberOf(inherited, label),
  }));
}
