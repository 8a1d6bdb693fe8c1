// Writes the constants of a module: the keys and the definition of a tree, and before them those of the trees it holds.
import type { Binding } from '../../runtime/blackboard/binding';
import { isComputed } from '../../runtime/blackboard/computed';
import type { EventKey } from '../../runtime/blackboard/event';
import { isKey, type VariableKey } from '../../runtime/blackboard/variable';
import { brandOf } from '../../runtime/common/brand';
import { isObject } from '../../runtime/common/plain-data';
import { quote } from '../../runtime/common/text';
import { builtInTypeOf, type TaskClass } from '../../runtime/definition/task-class';
import type { TaskSpec } from '../../runtime/definition/task-spec';
import type { TreeDefinition } from '../../runtime/definition/tree-definition';
import type { AnyFunction } from '../../data/files/registry-entries';
import { writeVariable } from '../../data/files/write-variable';
import type { Problem } from '../../data/input/load-error';
import type { CompileOptions } from './options';
import { call, indent, lines, list, literal, keyOf, memberOf, Names, object } from './syntax';
import { BUILT_IN_NAMES, TaskImports } from './task-imports';
import { TYPE_NAMES } from './types';
import { EXPRESSION_PARAMETERS, writeExpression } from './write-expression';
import { chain, writeCalls } from './write-tasks';

/** What a module calls the things that are not named after anything in the file. */
const FIXED_NAMES = 'bind definition event events ownTasks tasks tree variable variables'.split(' ');

/** What the code of one definition needs of the game's tasks. */
interface Needs {
  readonly own: Set<string>;
  /** It holds a tree that needs some. */
  isIndirect?: boolean;
}

/** The constant that holds a definition. */
interface Written {
  readonly name: string;
  readonly needsTasks: boolean;
}

export class ModuleWriter {
  /** Each comes after those that it uses. */
  readonly statements: string[] = [];
  readonly problems: Problem[] = [];
  readonly imports: TaskImports;
  private readonly names = new Names([...FIXED_NAMES, ...EXPRESSION_PARAMETERS, ...BUILT_IN_NAMES, ...TYPE_NAMES]);
  private readonly keys = new Map<VariableKey, string>();
  private readonly events = new Set<string>();
  private readonly definitions = new Map<TreeDefinition, Written>();

  constructor(private readonly options: CompileOptions) {
    this.imports = new TaskImports(this.names, options.tasks);
  }

  /** `head` is the statement up to its `=`. */
  declareEvents(head: string, names: readonly string[]): void {
    for (const name of names) this.events.add(name);
    const members = names.map((name) => `${keyOf(name)}: ${this.imports.ofCore('event')}(${literal(name)})`);
    this.statements.push(`${head} = ${lines('{', members, '}')};`);
  }

  /** Writes an object of keys under the name `holder`. */
  declareKeys(head: string, holder: string, keys: readonly VariableKey[]): void {
    // An initial value may be a tree that has some of these keys, and then those are written first.
    const made = keys.map((key) => this.keys.get(key) ?? this.newKey(key));
    const members = keys.map((key, place) => `${keyOf(key.name)}: ${this.keys.get(key) ?? made[place]}`);
    for (const key of keys) if (!this.keys.has(key)) this.keys.set(key, memberOf(holder, key.name));
    this.statements.push(`${head} = ${lines('{', members, '}')};`);
  }

  /** Writes a definition under the name `name`, and returns whether it needs the game's tasks. */
  declareTree(head: string, name: string, definition: TreeDefinition): boolean {
    const { settings, variables, root } = definition.source;
    const unwritten = variables.filter((key) => !this.keys.has(key));
    if (unwritten.length > 0) {
      const holder = this.names.take(`${name} variables`);
      this.declareKeys(`const ${holder}`, holder, unwritten);
    }
    const needs: Needs = { own: new Set() };
    const value = (each: unknown): string => this.value(each, needs);
    const calls = writeCalls(root, (task) => this.classOf(task, definition, needs), value);
    if (variables.length > 0) calls.unshift({ code: `.declare(${value(variables)})`, depth: 0 });
    const given = Object.keys(settings).length > 0 ? [value(settings)] : [];
    const built = chain(call('new $.Builder', literal(definition.name), ...given), calls);
    const needsTasks = needs.own.size > 0 || !!needs.isIndirect;
    const parameter = needs.own.size > 0 ? list('{', Array.from(needs.own), '}') : '';
    const code = needsTasks ? `$.withTasks(ownTasks, (${parameter}) =>\n${indent(built)},\n)` : built;
    this.statements.push(`${head} = ${code};`);
    return needsTasks;
  }

  private newKey(key: VariableKey): string {
    const { initial, ...declared } = writeVariable(key, (value) => value);
    const { keysOnly } = this.options;
    const isLacking = (value: unknown): boolean => !!keysOnly && holdsCode(value);
    const kept = Object.entries(declared).filter(([, value]) => !isLacking(value));
    const args = [isLacking(initial) ? `$.unavailable(${literal(key.name)})` : this.value(initial)];
    if (kept.length > 0) args.push(this.value(Object.fromEntries(kept)));
    return call('$.variable', literal(key.name), ...args);
  }

  /** Without `needs`, the value is for a key, which is made at once, whether or not the game's tasks are there. */
  private value(value: unknown, needs?: Needs): string {
    const inner = (each: unknown): string => this.value(each, needs);
    if (isComputed(value)) return writeExpression(value, inner);
    if (typeof value === 'function') {
      const name = this.imports.ownName(value as AnyFunction)!;
      return needs?.own.add(name) ? name : `$.lateFunction(ownTasks, ${literal(name)})`;
    }
    if (!isObject(value)) return literal(value as string);
    if (Array.isArray(value)) return list('[', value.map(inner), ']');
    // A subtree may be bound by a name that it does not declare.
    if (isKey(value)) return this.keys.get(value) ?? call(this.imports.ofCore('variable'), literal(value.name));
    switch (brandOf(value)) {
      case 'event': {
        const { name } = value as EventKey;
        return this.events.has(name) ? memberOf('events', name) : call(this.imports.ofCore('event'), literal(name));
      }
      case 'binding':
        return call(this.imports.ofCore('bind'), inner((value as Binding).key), inner((value as Binding).value));
      case 'definition': {
        const { name, needsTasks } = this.innerTree(value as TreeDefinition);
        if (needs && needsTasks) needs.isIndirect = true;
        return name;
      }
      default:
        return object(Object.entries(value).map(([key, member]) => [key, inner(member)]));
    }
  }

  private innerTree(definition: TreeDefinition): Written {
    let written = this.definitions.get(definition);
    if (!written) {
      const name = this.names.take(definition.name);
      written = { name, needsTasks: this.declareTree(`const ${name}`, name, definition) };
      this.definitions.set(definition, written);
    }
    return written;
  }

  private classOf(task: TaskSpec, definition: TreeDefinition, needs: Needs): string {
    const builtIn = this.imports.builtIn(task.taskClass);
    if (builtIn) return builtIn;
    const name = this.imports.ownName(task.taskClass);
    if (name) needs.own.add(name);
    else this.refuse(task.taskClass, definition.tasks.find(({ spec }) => spec === task)?.path);
    return name ?? '';
  }

  private refuse(Class: TaskClass, path: string | undefined): void {
    const type = quote(builtInTypeOf(Class) ?? Class.meta?.type ?? Class.name);
    const message = `The type ${type} is for trees imported from MDSL or behavior3, and cannot be compiled. Replace it with a task of the catalogue, or load this tree with loadTree.`;
    this.problems.push({ path, message });
  }
}

/** Whether a value is or holds a function or a tree. */
function holdsCode(value: unknown): boolean {
  if (typeof value === 'function' || brandOf(value) === 'definition') return true;
  return isObject(value) && Object.values(value).some(holdsCode);
}
