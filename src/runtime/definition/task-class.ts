import { BRAND, brandOf } from '../common/brand';
import { cached } from '../common/cached';
import { birthplacesIn, type Birthplace } from '../common/makers';
import { hasPrivateFields } from '../common/private-fields';
import { memberOf, reachOf } from '../common/reach';
import type { TaskResult } from '../common/status';
import { overridesWhere, type Overrides } from './hooks';
import type { ParamField } from './param';
import { EMBEDS } from './private-hooks';
import { hasSameDefaults, showsNoState } from './stateless';

/** Names a task class in files, and describes it in the editor. */
export interface TaskMeta {
  /** A stable name. Unlike the class's own, it survives minification. */
  readonly type?: string;
  readonly category?: string;
  readonly description?: string;
  readonly icon?: string;
  readonly helpUrl?: string;
}

/** The `meta` of one of the library's own classes. The brand lets one copy of the library save another's tasks. */
export function builtIn(meta: string | TaskMeta): TaskMeta {
  return Object.defineProperty(typeof meta === 'string' ? { type: meta } : meta, BRAND, { value: 'builtIn' });
}

/** The type of one of the library's own classes, from any copy of it. A user's subclass of one has none. */
export function builtInTypeOf(Class: TaskClass): string | undefined {
  return Object.hasOwn(Class, 'meta') && brandOf(Class.meta) === 'builtIn' ? Class.meta!.type : undefined;
}

const REGISTERED: unique symbol = Symbol.for('ticktree.registered');

/** Gives a class the name that it has in a registry for its type, unless it has a type already. */
export function registerType(Class: TaskClass, type: string): void {
  if (typeOf(Class) === undefined) Reflect.defineProperty(Class, REGISTERED, { value: type });
}

/** What saves know a class by. Its own name will not do, since minifiers change that. A subclass does not inherit it. */
export function typeOf(Class: TaskClass): string | undefined {
  return (Object.hasOwn(Class, 'meta') && Class.meta?.type) || (memberOf(Class, REGISTERED) as string | undefined);
}

/** Any class that extends `Action`, `Conditional`, `Composite` or `Decorator`. */
export interface TaskClass {
  new (): object;
  readonly meta?: TaskMeta;
}

/** A task's options as `validate` gets them: each a constant or a variable. */
export type Options = Readonly<Record<string, unknown>>;

/** Which of the four base classes a task class extends. */
export type ClassKind = 'action' | 'conditional' | 'composite' | 'decorator';

/** What is the same for every instance of a task class. */
export interface ClassFacts {
  readonly kind: ClassKind;
  /** The name of a task that was given none. */
  readonly label: string;
  readonly overrides: Overrides;
  /** The fields made by `param` and `taskRef`. */
  readonly params: ReadonlyMap<string, ParamField>;
  /** All the fields of a new instance. */
  readonly fields: Readonly<Record<string, unknown>>;
  /** Where in those fields its constructor puts instances of classes, such as vectors. */
  birthplaces: readonly Birthplace[];
  /** The names of fields that hide a member of the base classes. */
  readonly clashes: readonly string[];
  /** The names of fields with a param inside their value, where no tree can set it. */
  readonly nesting: readonly string[];
  readonly maxChildren: number;
  readonly isParallel: boolean;
  readonly stopsOn: TaskResult;
  /** It is one of the library's own classes, and no subclass of one. */
  readonly isBuiltIn: boolean;
  /** It says so. */
  readonly isStateless: boolean;
  /** It says that it is stateless, but has a field, private or not, that is neither a param nor a method. */
  readonly sharesFields: boolean;
  /** It has no fields but params, and its text shows that it keeps nothing. */
  readonly showsNoState: boolean;
  readonly isPolled: boolean;
  readonly isResumable: boolean;
  readonly embedsTree: boolean;
}

interface Statics extends TaskClass {
  readonly stateless?: boolean;
  readonly polled?: boolean;
  readonly resumable?: boolean;
  readonly stopsOn?: TaskResult;
}

interface Probe {
  maxChildren?(): number;
  canRunParallelChildren?(): boolean;
}

export function isTaskClass(value: unknown): value is TaskClass {
  return typeof value === 'function' && brandOf(value.prototype) !== undefined;
}

export function isOrExtends(Class: { prototype: object }, Base: abstract new () => unknown): boolean {
  return Class === Base || Class.prototype instanceof Base;
}

/** Learns about a class from one instance made for the purpose. Throws if the constructor does. */
export const factsOf: (Class: TaskClass) => ClassFacts = /* @__PURE__ */ cached(examine);

function examine(Class: Statics): ClassFacts {
  const probe: Probe = new Class();
  const layers: object[] = [];
  let layer: object = probe;
  // Only the base classes carry a brand of their own, so every layer before one is an override.
  for (; !Object.hasOwn(layer, BRAND); layer = Object.getPrototypeOf(layer)) layers.push(layer);
  const fields = Object.entries(probe);
  const params = new Map<string, ParamField>(fields.filter(([, value]) => brandOf(value) === 'param'));
  const others = fields.filter(([name]) => !params.has(name) && name !== 'abortsOn');
  const values = Object.fromEntries(fields);
  const kind = brandOf(probe) as ClassKind;
  const overrides = overridesWhere((hook) => layers.some((each) => Object.hasOwn(each, hook)));
  // These describe one class, and would be wrong for a subclass that adds state or inputs.
  const own = <Key extends keyof Statics>(key: Key): Statics[Key] | undefined =>
    Object.hasOwn(Class, key) ? Class[key] : undefined;
  return {
    kind,
    label: own('meta')?.type ?? (Class.name || kind),
    overrides,
    params,
    fields: values,
    birthplaces: birthplacesIn(Class, values),
    clashes: fields.filter(([name, value]) => name in layer && typeof value !== 'function').map(([name]) => name),
    nesting: fields.filter(([, value]) => hasParamInside(value)).map(([name]) => name),
    maxChildren: probe.maxChildren?.() ?? 0,
    isParallel: probe.canRunParallelChildren?.() ?? false,
    stopsOn: Class.stopsOn ?? 'failure',
    isBuiltIn: builtInTypeOf(Class) !== undefined,
    isStateless: own('stateless') ?? false,
    sharesFields:
      !!own('stateless') && (others.some(([, value]) => typeof value !== 'function') || hasPrivateFields(probe)),
    showsNoState:
      others.length === 0 &&
      !(overrides.onSave || overrides.onRestore) &&
      showsNoState(layers.slice(1), params) &&
      hasSameDefaults(new Class(), params),
    isPolled: own('polled') ?? true,
    isResumable: Class.resumable ?? true,
    embedsTree: EMBEDS in Class,
  };
}

function hasParamInside(value: unknown): boolean {
  return Array.from(reachOf(value).keys()).some((each) => each !== value && brandOf(each) === 'param');
}
