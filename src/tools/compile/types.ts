// The types of a compiled module, as text: for its .d.ts, and for the annotations of its .ts.
import type { VariableKey } from '../../runtime/blackboard/variable';
import { unique } from '../../runtime/common/lists';
import type { AnyDefinition } from '../../runtime/definition/tree-definition';
import type { TaskModule } from './task-module';
import { usesOf, type Store, type TreeUses } from './tree-uses';
import { memberName, stringType, typeOfVariable } from './variable-types';

interface TypeOptions {
  /** `specifier` is what the module writes in its import of the tasks. */
  readonly tasks?: { readonly module: TaskModule; readonly specifier: string };
}

/** The names that `typesOf` imports or declares. The rest of a module must not take them. */
export const TYPE_NAMES = ['CompiledDefinition', 'EventKey', 'Variable', 'Tasks', 'Variables', 'Events', 'Definition'];

/** The names of the members of a module's `events`. Those of its `variables` are the names of `definition.variables`. */
export function eventNamesOf(definition: AnyDefinition): string[] {
  return Array.from(usesOf(definition).events.keys());
}

/** The text of a .d.ts for the compiled module. */
export function declarationsOf(definition: AnyDefinition, options: TypeOptions): string {
  const { imports, aliases } = typesOf(definition, options);
  return `${imports}

${aliases}

export declare const variables: Variables;
export declare const events: Events;
declare const definition: Definition;
export default definition;
`;
}

/**
 * `aliases` declares `Variables`, `Events` and `Definition`, the types of the module's three exports, and `imports` has
 * what they need. Only `Definition` refers to the tasks, so the tasks can use the tree's keys without a circular type.
 */
export function typesOf(definition: AnyDefinition, { tasks }: TypeOptions): { imports: string; aliases: string } {
  const uses = usesOf(definition);
  const variables = definition.variables.map((key) => variableMember(key, uses));
  const events = Array.from(
    uses.events,
    ([name, stores]) => `  readonly ${memberName(name)}: EventKey<${argumentsType(stores, uses)}>;`,
  );
  const lists = [uses.tasks, uses.tests].map((used) => (tasks ? taskTypes(used, tasks.module) : []));
  while (lists.at(-1)?.length === 0) lists.pop();
  const parameters = ['Variables', ...lists.map((types) => `[${types.join(', ')}]`)];

  const names = ['CompiledDefinition', events.length > 0 && 'EventKey', variables.length > 0 && 'Variable'];
  const imports = [`import type { ${names.filter(Boolean).join(', ')} } from "ticktree/core";`];
  if (tasks && lists.length > 0) imports.push(`import type * as Tasks from ${stringType(tasks.specifier)};`);
  const aliases = [
    `type Variables = ${objectType(variables)};`,
    `type Events = ${objectType(events)};`,
    `type Definition = CompiledDefinition<${parameters.join(', ')}>;`,
  ];
  return { imports: imports.join('\n'), aliases: aliases.join('\n') };
}

function variableMember(key: VariableKey, { writes }: TreeUses): string {
  const scope = key.scope === 'global' ? ' & { readonly scope: "global" }' : '';
  const type = `Variable<${typeOfVariable(key, writes.get(key.name))}>${scope}`;
  return `${docComment(key.description)}  readonly ${memberName(key.name)}: ${type};`;
}

/** A file does not declare an event's arguments. One has a type if the variables that store it agree on that. */
function argumentsType(stores: readonly Store[], { writes }: TreeUses): string {
  const length = stores.reduce((longest, store) => Math.max(longest, store.length), 0);
  const types = Array.from({ length }, (_, index) => {
    const keys = stores.flatMap((store) => store[index] ?? []);
    const known = unique(keys.map((key) => typeOfVariable(key, writes.get(key.name)))).filter(isKnown);
    return known.length === 1 ? known[0] : 'unknown';
  });
  while (types.at(-1) === 'unknown') types.pop();
  return types.length === 0 ? 'unknown[]' : `[${types.join(', ')}, ...unknown[]]`;
}

function isKnown(type: string): boolean {
  return type !== 'unknown';
}

/** The types of those that the module exports by name. */
function taskTypes(used: ReadonlySet<unknown>, module: TaskModule): string[] {
  return Array.from(used).flatMap((value) => {
    const access = module.accessOf(value);
    if (!access || !('export' in access)) return [];
    const name = memberName(access.export);
    return name === access.export ? `typeof Tasks.${name}` : `(typeof Tasks)[${name}]`;
  });
}

function objectType(members: readonly string[]): string {
  return members.length === 0 ? 'Record<never, never>' : `{\n${members.join('\n')}\n}`;
}

/** The text can neither end the comment, nor be a tag such as `@internal` or `@ts-ignore`. */
function docComment(text = ''): string {
  const lines = text
    .replaceAll('*/', '*\\/')
    .replaceAll('@', '&#64;')
    .split(/[\n\r\u2028\u2029]+/)
    .map((line) => line.trim())
    .filter(Boolean);
  if (lines.length < 2) return lines.map((line) => `  /** ${line} */\n`).join('');
  return `  /**\n${lines.map((line) => `   * ${line}\n`).join('')}   */\n`;
}
