import type { Binding } from '../../runtime/blackboard/binding';
import type { VariableKey } from '../../runtime/blackboard/variable';
import { Subtree } from '../../runtime/catalogue/decorators/subtree';
import { FunctionConditional } from '../../runtime/catalogue/function-leaves';
import { quote } from '../../runtime/common/text';
import { SETTING_NAMES } from '../../runtime/definition/settings';
import { factsOf, type TaskClass } from '../../runtime/definition/task-class';
import { MAX_DEPTH, nameOfSpec, type TaskSpec } from '../../runtime/definition/task-spec';
import type { TreeDefinition } from '../../runtime/definition/tree-definition';
import type { Problem } from '../input/load-error';
import { MAX_BYTES } from '../input/text';
import { ownCopyOf } from './built-ins';
import { EXTRA_FIELDS, MAX_VALUE_TREES, OPTION_FIELDS, TOO_MANY_VALUE_TREES, type JsonObject } from './format';
import { below, pathOf, type Place } from './place';
import { placeholderClasses } from './placeholders';
import { ownMeta } from './registry-entries';
import { SaveError } from './save-error';
import type { AnyRegistry } from './task-registry';
import { writeValue } from './write-value';
import { writeVariable } from './write-variable';

type Variables = Map<string, VariableKey>;

export function tooLarge(path: string): SaveError {
  const message = 'Its file would be over 16 MB, which could not be loaded. Move subtrees to files of their own.';
  return new SaveError([{ message, path }]);
}

/** Turns a definition into the data of a file, and collects what cannot be saved. */
export class TreeWriter {
  readonly problems: Problem[] = [];
  private readonly unregistered = new Map<string, TaskClass>();
  /** Shared values and trees are written at each use, so a small definition can stand for an endless text. */
  private room = MAX_BYTES;
  private openValueTrees = 0;

  constructor(private readonly registry: AnyRegistry) {}

  tree({ name, source, summary }: TreeDefinition, place: Place): JsonObject {
    const used: Variables = new Map(source.variables.map((key) => [key.name, key]));
    const root = this.task(source.root, place, used);
    const settings = SETTING_NAMES.filter((setting) => source.settings[setting] !== undefined).map(
      (setting) => [setting, this.value(source.settings[setting], setting, place)] as const,
    );
    const variables = Array.from(used.values()).map((key) => {
      this.spend(key.name.length + 5, place);
      const write = (value: unknown): unknown => this.value(value, `The variable ${quote(key.name)}`, place);
      // Of several keys with one name, the tree goes by the first.
      return [key.name, writeVariable(summary.variables.get(key.name) ?? key, write)] as const;
    });
    const layout = source.layout && this.value(source.layout, 'Its layout', place);
    return present({ name, settings: objectOf(settings), variables: objectOf(variables), layout, root });
  }

  private task(spec: TaskSpec, parent: Place, used: Variables): JsonObject {
    const { options, children } = spec;
    const place = below(parent, nameOfSpec(spec));
    if (place.depth > MAX_DEPTH) {
      const message = `With the trees that its values hold, it is over ${MAX_DEPTH} levels deep.`;
      throw new SaveError([{ message, path: pathOf(place) }]);
    }
    this.spend(12, place);
    const task = this.typeAndKind(spec, place);
    for (const name of OPTION_FIELDS) {
      if (options[name] !== undefined) task[name] = this.value(options[name], quote(name), place);
    }
    const isSubtree = spec.kind === 'subtree';
    const binds = task.kind === undefined && EXTRA_FIELDS.has(task.type as string);
    const renamed = placeholderClasses.get(spec.taskClass)?.params;
    const params = Array.from(factsOf(spec.taskClass).params.keys())
      .filter((field) => Object.hasOwn(options, field) && !isSubtree && !(binds && field === 'bind'))
      .map((field) => [renamed?.get(field) ?? field, this.value(options[field], quote(field), place, used)] as const);
    const bindings = ((binds && options.bind) || []) as readonly Binding[];
    const bind = bindings.map(
      ({ key, value }) => [key.name, this.value(value, `The binding of ${quote(key.name)}`, place, used)] as const,
    );
    return present({
      ...task,
      ref: isSubtree ? spec.ref : undefined,
      params: objectOf(params),
      bind: objectOf(bind),
      layout: spec.layout && this.value(spec.layout, 'Its layout', place),
      tree: isSubtree && spec.ref === undefined ? this.tree(options.definition as TreeDefinition, place) : undefined,
      children: children.length > 0 ? children.map((child) => this.task(child, place, used)) : undefined,
    });
  }

  /** Only a user's own types have a `kind`, by which a tool without their code can still show them. */
  private typeAndKind({ taskClass: given, kind }: TaskSpec, place: Place): JsonObject {
    const taskClass = ownCopyOf(given);
    if (taskClass === Subtree) return { type: 'subtree' };
    if (taskClass === FunctionConditional && kind === 'guard') return { type: 'guard' };
    const placeholder = placeholderClasses.get(taskClass);
    if (placeholder) return { type: placeholder.type, kind: placeholder.statesKind ? kind : undefined };
    const name = this.registry.nameOf(taskClass) ?? this.nameInOtherCopy(taskClass);
    if (name !== undefined) return { type: name, kind: this.registry.task(name)?.builtIn ? undefined : kind };

    const type = ownMeta(taskClass)?.type;
    const rival = type && (this.registry.task(type)?.taskClass ?? this.unregistered.get(type));
    const start = `The class ${quote(taskClass.name)} is not registered`;
    if (!type) {
      this.report(
        `${start}. Give it a static meta = { type }, or use registry.add(name, Class) and pass { registry }.`,
        place,
      );
    } else if (rival && rival !== taskClass) {
      this.report(
        `${start}, and another class has its type ${quote(type)}. Use registry.add(name, Class), and pass { registry }.`,
        place,
      );
    } else this.unregistered.set(type, taskClass);
    return { type, kind };
  }

  /** A registry from another copy of the library lists that copy's class for a built-in. */
  private nameInOtherCopy(taskClass: TaskClass): string | undefined {
    const entry = this.registry.task(ownMeta(taskClass)?.type ?? '');
    return entry && ownCopyOf(entry.taskClass) === taskClass ? entry.type : undefined;
  }

  private value(value: unknown, subject: string, place: Place, used?: Variables): unknown {
    return writeValue(value, {
      registry: this.registry,
      useVariable: used && ((key) => used.has(key.name) || used.set(key.name, key)),
      writeTree: (definition) => this.valueTree(definition, place),
      spend: (characters) => this.spend(characters, place),
      refuse: (reason) => this.report(`${subject} ${reason}`, place),
    });
  }

  private valueTree(definition: TreeDefinition, place: Place): JsonObject {
    if (++this.openValueTrees > MAX_VALUE_TREES)
      throw new SaveError([{ message: TOO_MANY_VALUE_TREES, path: pathOf(place) }]);
    const tree = this.tree(definition, place);
    this.openValueTrees--;
    return tree;
  }

  private spend(characters: number, place: Place): void {
    if ((this.room -= characters) < 0) throw tooLarge(pathOf(place));
  }

  private report(message: string, place: Place): void {
    this.spend(message.length / 4, place);
    this.problems.push({ message, path: pathOf(place) });
  }
}

function present(fields: JsonObject): JsonObject {
  const kept: JsonObject = {};
  for (const name in fields) if (fields[name] !== undefined) kept[name] = fields[name];
  return kept;
}

function objectOf(entries: readonly (readonly [string, unknown])[]): JsonObject | undefined {
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
