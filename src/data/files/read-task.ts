import { bind, type Binding } from '../../runtime/blackboard/binding';
import { nearMissProblem } from '../../runtime/blackboard/near-miss';
import { variable, type Variable } from '../../runtime/blackboard/variable';
import { isPlainObject, setField } from '../../runtime/common/plain-data';
import { describe, quote } from '../../runtime/common/text';
import { isLeaf, kindWith, MAX_DEPTH, type TaskSpec } from '../../runtime/definition/task-spec';
import type { TreeDefinition } from '../../runtime/definition/tree-definition';
import { EXTRA_FIELDS, isMarker, OPTION_FIELDS, TASK_FIELDS, type JsonObject, type OwnKind } from './format';
import { below, type Place } from './place';
import { placeholderClasses } from './placeholders';
import { readKind, readType } from './read-type';
import { FAULTY, readValue } from './read-value';
import { refuseText, refuseTextInTransitions } from './text-for-a-function';
import type { ValueScope } from './value-scope';
import type { ParamEntry, TaskEntry } from './registry-entries';

/** What reading a task needs from its tree. `place` is that of its parent. */
export interface TaskScope extends ValueScope {
  /** Filled with where each task was written, to position what building finds. */
  readonly written: Map<TaskSpec, { readonly data: JsonObject; readonly place: Place }>;
}

type Core = Pick<TaskSpec, 'kind' | 'taskClass' | 'ref'> & { readonly options: JsonObject };

/** Reads the task at `container[key]`. */
export function readTask(container: object, key: string | number, outer: TaskScope): TaskSpec {
  const { file } = outer;
  const data: unknown = Reflect.get(container, key);
  if (!isPlainObject(data) || outer.place.depth >= MAX_DEPTH) {
    const message = isPlainObject(data)
      ? `The tree is over ${MAX_DEPTH} levels deep here.`
      : `A task must be an object with a "type", not ${describe(data)}.`;
    file.report(container, key, message, outer.place);
    return { ...standIn(outer), children: [] };
  }
  const place = below(outer.place, [data.name, data.type].find((name) => typeof name === 'string') ?? 'task');
  const scope = { ...outer, place };
  const stated = readKind(data, file, place);
  const entry = readType(data, stated, file, place);
  file.checkFields(data, [...TASK_FIELDS, ...(EXTRA_FIELDS.get(data.type as string) ?? [])], place, (field) => {
    if (field === 'child') return ' Use "children", also for one.';
    return entry?.params.some(({ name }) => name === field) ? ' Put it in "params".' : '';
  });

  const listed = data.children === undefined ? [] : data.children;
  const params = file.object(data, 'params', place) ?? {};
  const isParent = Array.isArray(listed) && listed.length > 0;
  let core: Core;
  if (!entry) core = readUnknown(data, params, stated, isParent, scope);
  else if (entry.kind === 'subtree') core = readSubtree(data, params, entry, scope);
  else core = readKnown(data, params, entry, stated === 'guard' || (!stated && isParent), scope);
  for (const name of OPTION_FIELDS) {
    const value = readValue(data[name], { ...scope, variables: undefined });
    if (value !== undefined && value !== FAULTY) core.options[name] = value;
  }

  const children: TaskSpec[] = [];
  const layout = readLayout(data, scope);
  const spec: TaskSpec = { ...core, kind: kindWith(core), children, ...(layout && { layout }) };
  if (!Array.isArray(listed)) {
    file.report(data, 'children', `"children" must be an array, not ${describe(listed)}.`, place);
    if (!isLeaf(spec) && spec.kind !== 'subtree') children.push({ ...standIn(scope), children: [] });
  } else for (let index = 0; index < listed.length; index++) children.push(readTask(listed, index, scope));
  if (isParent && (isLeaf(spec) || spec.kind === 'subtree')) {
    file.report(data, 'children', 'A task of this kind has no children. Put them beside it, in a sequence.', place);
    children.length = 0;
  }
  scope.written.set(spec, { data, place });
  return spec;
}

export function readLayout(data: JsonObject, scope: ValueScope): JsonObject | undefined {
  const written = scope.file.object(data, 'layout', scope.place);
  if (!written) return undefined;
  const marker = Object.keys(written).find(isMarker);
  if (marker)
    return scope.file.report(written, marker, `In "layout", write ${quote(`$${marker}`)} for this key.`, scope.place);
  return readValue(written, { ...scope, variables: undefined }) as JsonObject | undefined;
}

function standIn({ file }: TaskScope): Core {
  return { kind: 'action', taskClass: file.load.placeholders.classFor('task', 'action', false, []), options: {} };
}

function readKnown(data: JsonObject, params: JsonObject, entry: TaskEntry, guards: boolean, scope: TaskScope): Core {
  const { file, place } = scope;
  const binds = entry.type === 'dynamicSubtree';
  const known = entry.params.filter(({ name }) => !(binds && name === 'bind'));
  const options: JsonObject = {};
  for (const [name, written] of Object.entries(params)) {
    const param = known.find((candidate) => candidate.name === name) ?? renamedParam(params, name, known, scope);
    let value = readValue(written, { ...scope, holder: param && { task: entry, param } });
    if (!param) {
      const isField = OPTION_FIELDS.includes(name) || (binds && name === 'bind');
      const hint = isField ? ' Put it beside "type".' : file.suggest(name, () => known.map((other) => other.name));
      const orRename =
        name === 'negate' && !entry.builtIn ? ' Or, if the class had this param, call it "negated" there.' : '';
      file.report(params, name, `There is no param ${quote(name)}.${hint}${orRename}`, place);
      continue;
    }
    // A built-in that takes anything, as `compare` and `log` do, often takes text.
    if (!entry.builtIn && param.type === 'any' && !param.choices && scope.variables?.has(value as string)) {
      const text = quote(value as string);
      const advice = `Write { "$var": ${text} }, or declare the param with { type: 'string' }.`;
      file.warn(params, name, `${quote(name)} is the text ${text}, not that variable. ${advice}`, place);
    }
    if (param.type === 'function' && typeof value === 'string') value = refuseText(params, name, scope);
    if (entry.builtIn && name === 'transitions') refuseTextInTransitions(written, value, scope);
    setField(
      options,
      param.name,
      param.type === 'function' && value === FAULTY ? file.load.placeholders.functionFor(name) : value,
    );
  }
  if (binds) options.bind = readBindings(data, scope);
  return { kind: entry.kind === 'conditional' && guards ? 'guard' : entry.kind, taskClass: entry.taskClass, options };
}

/** A stored file may set a class's param `negate`. The name is reserved, so the class now calls that param `negated`. */
function renamedParam(
  params: JsonObject,
  name: string,
  known: readonly ParamEntry[],
  { file, place }: TaskScope,
): ParamEntry | undefined {
  if (name !== 'negate' || Object.hasOwn(params, 'negated')) return undefined;
  const param = known.find((candidate) => candidate.name === 'negated');
  if (param) file.warn(params, name, 'The param "negate" is read as "negated". Rename it here too.', place);
  return param;
}

function readUnknown(
  data: JsonObject,
  params: JsonObject,
  stated: OwnKind | undefined,
  isParent: boolean,
  scope: TaskScope,
): Core {
  // A composite takes any number of children, and every option.
  const kind = stated ?? (isParent ? 'composite' : 'action');
  const type = typeof data.type === 'string' ? data.type : 'task';
  const taskClass = scope.file.load.placeholders.classFor(type, kind, stated !== undefined, Object.keys(params));
  const options: JsonObject = {};
  for (const [field, name] of placeholderClasses.get(taskClass)?.params ?? []) {
    setField(options, field, readValue(params[name], scope));
  }
  return { kind, taskClass, options };
}

function readSubtree(data: JsonObject, params: JsonObject, { taskClass }: TaskEntry, scope: TaskScope): Core {
  const { file, place } = scope;
  if (Object.keys(params).length > 0) file.report(data, 'params', 'A subtree has no params. Use "bind".', place);
  if ((data.ref === undefined) === (data.tree === undefined)) {
    file.report(data, undefined, 'A subtree takes either "ref", for another file, or "tree".', place);
  }
  const ref = data.ref === undefined ? undefined : file.name(data, 'ref', place);
  const inline = file.object(data, 'tree', place);
  const definition = inline ? scope.readTree(inline, place) : file.references.get(ref ?? '');
  const bindings = readBindings(data, scope, definition);
  if (!definition) return standIn(scope);
  return { kind: 'subtree', taskClass, options: { definition, bind: bindings }, ...(ref !== undefined && { ref }) };
}

function readBindings(data: JsonObject, scope: TaskScope, inner?: TreeDefinition): Binding[] | undefined {
  const { file, place } = scope;
  const written = file.object(data, 'bind', place);
  if (!written) return undefined;
  const declared = inner?.summary.variables;
  return Object.entries(written).flatMap(([name, value]) => {
    if (name === '') return file.report(written, name, 'A variable needs a name.', place) ?? [];
    const key = declared?.get(name);
    // Not a mistake in itself: the subtree's functions may use a variable that it does not declare.
    // A name that is one slip from a declared one is an error, which is reported once the tree is built.
    const isStray = declared && !key && !nearMissProblem(name, declared, Object.keys(written));
    const near = isStray ? file.suggest(name, () => declared.keys()) : '';
    if (near) file.warn(written, name, `The subtree declares no variable ${quote(name)}.${near}`, place);
    return bind(
      (key ?? variable(name, undefined)) as Variable<unknown>,
      readValue(value, { ...scope, holder: 'bind' }),
    );
  });
}
