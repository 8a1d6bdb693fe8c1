import type { ParamEntry } from '../../../data/files/registry-entries';
import type { TaskRegistry } from '../../../data/files/task-registry';
import { writeValue } from '../../../data/files/write-value';
import { factsOf, type TaskMeta } from '../../../runtime/definition/task-class';
import type { Palette, PaletteParam } from '../../editor/protocol';

const OTHER_ABORT_RULES = ['success', 'open', 'never'] as const;

/** The registry may be of another copy of the library. */
export function paletteOf(registry: TaskRegistry): Palette {
  return {
    tasks: registry.tasks.map(({ type, kind, builtIn, meta, params, taskClass }) => {
      const { isParallel, maxChildren, fields } = factsOf(taskClass);
      const abortsOn = builtIn ? undefined : OTHER_ABORT_RULES.find((rule) => rule === fields.abortsOn);
      // A guard's class is a conditional, which has no children of its own.
      const limit = kind === 'guard' ? 1 : kind === 'subtree' ? 0 : maxChildren;
      return {
        type,
        kind,
        builtIn,
        meta: textsOf(meta),
        isParallel,
        ...(Number.isFinite(limit) && { maxChildren: limit }),
        ...(abortsOn && { abortsOn }),
        params: params.map((param) => paramOf(param, registry)),
      };
    }),
    functions: registry.functions.map(({ name, meta }) => ({ name, meta: textsOf(meta) })),
  };
}

/** Plain JavaScript can put anything in a `meta`. */
function textsOf(meta: TaskMeta): TaskMeta {
  return Object.fromEntries(Object.entries(meta ?? {}).filter(([, value]) => typeof value === 'string'));
}

function paramOf({ default: initial, choices, ...param }: ParamEntry, registry: TaskRegistry): PaletteParam {
  const written = initial === undefined ? undefined : asInFile(initial, registry);
  return {
    ...param,
    ...(written !== undefined && { default: written }),
    ...(choices && { choices: choices.map((one) => asInFile(one, registry)).filter((one) => one !== undefined) }),
  };
}

/** `undefined` if a file cannot hold it. */
function asInFile(value: unknown, registry: TaskRegistry): unknown {
  let fits = true;
  const refuse = (): void => void (fits = false);
  const written = writeValue(value, { registry, writeTree: refuse, spend() {}, refuse });
  return fits ? written : undefined;
}
