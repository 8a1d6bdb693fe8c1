// A variant is laid over its base as data, before either is a definition. The loader and the editor share this.
import { isPlainObject, setField } from '../../runtime/common/plain-data';
import { describe, quote, suggest } from '../../runtime/common/text';
import { OVERRIDE_FIELDS, OVERRIDE_MAPS, type JsonObject } from './format';
import { mentionsIn, pathFrom } from './references';

/** Is told what a merge finds, and where the objects of its result come from. */
export interface MergeListener {
  /** A mistake in the variant. The merge leaves that part out. */
  report(container: object, key: string | undefined, message: string): void;
  /** `made` has the members of the variant's object `own`, and the rest of those of the base's `inherited`. */
  trace?(made: object, own: object | undefined, inherited: object | undefined): void;
  /** The two files as messages name them. */
  readonly names: { readonly base: string; readonly variant: string };
}

/** In a variant, this takes out what the base has under the same name. */
export const UNSET = Object.freeze({ $undefined: true });

export function isUnset(value: unknown): boolean {
  return isPlainObject(value) && value.$undefined === true && Object.keys(value).length === 1;
}

/** What a reference in a base is called in its variant, which may be in another folder. */
export function inheritedRef(baseRef: string, ref: string): string {
  return /[\\/]/.test(baseRef) ? pathFrom(baseRef, ref) : ref;
}

/** The data of the ordinary file that a variant stands for. `base` is an ordinary file's too. Neither is changed. */
export function mergeVariant(base: JsonObject, variant: JsonObject, listener: MergeListener): JsonObject {
  return new Merge(variant, listener).over(base);
}

/** A task and all below it, without those of subtrees. */
export function branchOf(task: unknown): JsonObject[] {
  if (!isPlainObject(task)) return [];
  return [task, ...(Array.isArray(task.children) ? task.children.flatMap(branchOf) : [])];
}

class Merge {
  /** By each copy of a part of the base, that part. */
  private readonly originals = new Map<object, object>();

  constructor(
    private readonly variant: JsonObject,
    private readonly listener: MergeListener,
  ) {}

  over(base: JsonObject): JsonObject {
    const { variant, listener } = this;
    const inherited = this.copy(base) as JsonObject;
    for (const { container, key } of mentionsIn(inherited)) {
      container[key] = inheritedRef(variant.extends as string, container[key] as string);
    }
    if (variant.root !== undefined) {
      listener.report(variant, 'root', 'A variant has no "root". Change the tasks of its base in "override".');
    }

    const merged: JsonObject = {};
    for (const [key, value] of Object.entries(variant)) {
      if (key !== 'extends' && key !== 'override') setField(merged, key, value);
    }
    merged.settings = this.members(inherited.settings, variant.settings);
    merged.variables = this.members(inherited.variables, variant.variables, (was, given) => this.members(was, given));
    merged.layout ??= inherited.layout;
    merged.root = this.tasks(inherited.root);
    listener.trace?.(merged, variant, undefined);
    return merged;
  }

  private copy(value: unknown): unknown {
    if (!Array.isArray(value) && !isPlainObject(value)) return value;
    const made = Array.isArray(value)
      ? value.map((element) => this.copy(element))
      : Object.fromEntries(Object.entries(value).map(([key, member]) => [key, this.copy(member)]));
    this.originals.set(made, value);
    this.listener.trace?.(made, undefined, value);
    return made;
  }

  /** Lays the members of `own` over those of `inherited`. What is not an object is left for its reader to report. */
  private members(inherited: unknown, own: unknown, merge?: (was: unknown, given: unknown) => unknown): unknown {
    if (own === undefined) return inherited;
    if (!isPlainObject(own)) return own;
    const made = isPlainObject(inherited) ? inherited : {};
    for (const [name, given] of Object.entries(own)) {
      if (merge) setField(made, name, merge(Object.hasOwn(made, name) ? made[name] : undefined, given));
      else if (isUnset(given)) delete made[name];
      else if (given !== undefined) setField(made, name, given);
    }
    this.listener.trace?.(made, own, this.originals.get(made));
    return made;
  }

  private tasks(root: unknown): unknown {
    const { variant, listener } = this;
    const { override: overrides = {} } = variant;
    if (!isPlainObject(overrides)) {
      listener.report(variant, 'override', `"override" must be an object, by task id, not ${describe(overrides)}.`);
      return root;
    }
    const ids = new Set(branchOf(root).flatMap(({ id }) => (typeof id === 'string' ? [id] : [])));
    for (const id of Object.keys(overrides))
      if (!ids.has(id)) listener.report(overrides, id, this.noTask(id, root, ids));

    const isOverridden = ({ id }: JsonObject): boolean => typeof id === 'string' && Object.hasOwn(overrides, id);
    const visit = (task: unknown): unknown => {
      if (!isPlainObject(task)) return task;
      const override = isOverridden(task) ? this.checked(overrides, task.id as string) : undefined;
      if (override?.replace !== undefined) {
        for (const { id } of branchOf(task).slice(1).filter(isOverridden)) {
          const message = `${quote(id as string)} is below ${quote(task.id as string)}, which this file replaces. Make the change in that "replace".`;
          listener.report(overrides, id as string, message);
        }
        return this.replacement(task.id, override.replace as JsonObject);
      }
      if (override) this.change(task, override);
      if (Array.isArray(task.children)) task.children.forEach((child, place, all) => (all[place] = visit(child)));
      return task;
    };
    return visit(root);
  }

  private noTask(id: string, root: unknown, ids: ReadonlySet<string>): string {
    const { base, variant } = this.listener.names;
    const tasks = branchOf(root);
    const named = tasks.find(({ name }) => name === id);
    let hint = suggest(id, ids);
    if (named) hint = typeof named.id === 'string' ? ` The task of that name has the id ${quote(named.id)}.` : '';
    else if (tasks.some((task) => task.type === 'subtree' && id.startsWith(`${task.id ?? task.name}/`))) {
      hint = ' To change a task of a subtree, make a variant of that file, and override the "ref" that names it.';
    }
    const advice = hint || ' Give a task that id there, or remove this override.';
    return `${variant} overrides ${quote(id)}, but its base ${base} has no task with that id.${advice}`;
  }

  /** The override of that id, unless it cannot be applied at all. */
  private checked(overrides: JsonObject, id: string): JsonObject | undefined {
    const { listener } = this;
    const override = overrides[id];
    if (!isPlainObject(override)) {
      const message = `The override of ${quote(id)} must be an object, such as { "disabled": true }, not ${describe(override)}.`;
      return void listener.report(overrides, id, message);
    }
    if (override.replace === undefined) return override;
    for (const key of Object.keys(override).filter((other) => other !== 'replace')) {
      listener.report(override, key, `"replace" must be alone in its override. Put ${quote(key)} in the new task.`);
    }
    if (isPlainObject(override.replace)) return override;
    const message = `"replace" must be a task, such as { "type": "idle" }, not ${describe(override.replace)}.`;
    return void listener.report(override, 'replace', message);
  }

  /** It takes over the id, so references and further variants still find it. A task that wraps the old one does not. */
  private replacement(id: unknown, task: JsonObject): JsonObject {
    if (task.id !== undefined || branchOf(task).some((inner) => inner.id === id)) return task;
    const made = { ...task, id };
    this.listener.trace?.(made, task, undefined);
    return made;
  }

  private change(task: JsonObject, override: JsonObject): void {
    for (const [key, given] of Object.entries(override)) {
      if (given === undefined) continue;
      if (!OVERRIDE_FIELDS.includes(key)) this.listener.report(override, key, noField(key, task));
      else if (OVERRIDE_MAPS.includes(key)) task[key] = this.members(task[key], given);
      else if (isUnset(given)) delete task[key];
      else task[key] = given;
    }
    if (typeof override.ref === 'string') delete task.tree;
    this.listener.trace?.(task, override, this.originals.get(task));
  }
}

function noField(key: string, task: JsonObject): string {
  if (['type', 'kind', 'id', 'children', 'tree'].includes(key)) {
    return `An override cannot change ${quote(key)}. Give a whole new task as "replace", or edit the base.`;
  }
  const isParam = isPlainObject(task.params) && Object.hasOwn(task.params, key);
  return `An override has no field ${quote(key)}.${isParam ? ' Put it in "params".' : suggest(key, OVERRIDE_FIELDS)}`;
}
