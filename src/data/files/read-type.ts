import { describe, quote, suggest } from '../../runtime/common/text';
import { currentType } from '../../runtime/definition/former-types';
import { builtIns } from './built-ins';
import type { FileReading } from './file-reading';
import { OWN_KINDS, type JsonObject, type OwnKind } from './format';
import type { Place } from './place';
import type { TaskEntry } from './registry-entries';

/** The `kind` that a task states, if it is a sound one. */
export function readKind(task: JsonObject, file: FileReading, place: Place): OwnKind | undefined {
  const kind = task.kind as OwnKind | undefined;
  if (kind === undefined || OWN_KINDS.includes(kind)) return kind;
  return file.report(
    task,
    'kind',
    `"kind" must be one of ${OWN_KINDS.map(quote).join(', ')}, not ${describe(kind)}.`,
    place,
  );
}

/** The registry's entry for a task. If there is none, that was reported, as a mistake or as a warning. */
export function readType(
  task: JsonObject,
  kind: OwnKind | undefined,
  file: FileReading,
  place: Place,
): TaskEntry | undefined {
  const { registry, keepsUnknown } = file.load;
  const type = file.name(task, 'type', place);
  if (type === undefined) return undefined;
  const entry = registry.task(type) ?? (kind === undefined ? registry.task(currentType(type)) : undefined);
  // A kind marks a type as the user's own, so a built-in that gets its name later never takes its place.
  if (entry && (kind === undefined || !entry.builtIn)) {
    if (kind !== undefined && entry.kind !== kind && !(entry.kind === 'conditional' && kind === 'guard')) {
      file.report(task, 'kind', `The class of ${quote(type)} has the kind "${entry.kind}", not "${kind}".`, place);
    }
    return entry;
  }

  const start = `There is no task type ${quote(type)}`;
  const register = 'add its class to the registry, and pass { registry }.';
  const nearest = (): string => file.suggest(type, () => registry.tasks.map((known) => known.type));
  if (entry) {
    const message = `${start} of your own. For the built-in one, remove "kind". Otherwise ${register}`;
    if (keepsUnknown && entry.kind !== 'subtree' && type !== 'dynamicSubtree') file.warn(task, 'type', message, place);
    else file.report(task, 'kind', message, place);
  } else if (!keepsUnknown) {
    file.report(task, 'type', `${start}.${nearest() || ` If it is your own, ${register}`}`, place);
  } else {
    const near = kind === undefined ? suggest(type, builtIns().keys()) : '';
    if (near) file.report(task, 'type', `${start}.${near} If it is your own, give it a "kind".`, place);
    else file.warn(task, 'type', `${start}, so it is kept as a placeholder.${nearest()}`, place);
  }
  return undefined;
}
