// Where a variable's name reaches. A tree inside a tree shares each variable by name, unless its task binds that name.
import { isPlainObject } from '../../../runtime/common/plain-data';
import { renameVariable, variablesNamedIn } from '../../../data/expressions/editing';
import { BUILT_IN_NAMES } from '../../../data/expressions/vocabulary';
import type { JsonObject } from '../../../data/files/format';
import { isRead, mapMembers, memberOf, nameIn, namesIn } from './json';
import { objectIn } from './task-facts';
import { mapTasks, tasksOf, type TreeDocument } from './tree-document';

/** Gets each mention of a variable, and the names that are bound around it. Gives the name to write there. */
type Rewrite = (name: string, bound: readonly string[]) => string;

interface Reach {
  readonly rewrite: Rewrite;
  /** By the innermost tree. In an expression, `time` and the like are variables only if they are among these. */
  readonly declared: ReadonlySet<string>;
  readonly bound: readonly string[];
  /** Any dynamic subtree may run a tree that a variable holds, so what any of them binds counts as bound in it. */
  readonly boundInHeld: readonly string[];
}

/** Visits declarations, `$var` markers and expressions, in inline trees too. What `rewrite` leaves alone is not copied. */
export function rewriteNames(document: TreeDocument, rewrite: Rewrite): TreeDocument {
  const reach = reachOf(document, rewrite);
  const fields = inDeclarations(document.fields, reach);
  const next = mapTasks(document, (task) => {
    const changed = inTask(task.fields, reach);
    return changed === task.fields ? task : { ...task, fields: changed };
  });
  return fields === document.fields ? next : { ...next, fields };
}

/** The same for what a variant's own file says: its `variables` and its `override`. `whole` is the tree that it stands for. */
export function rewriteOwnNames(own: JsonObject, whole: TreeDocument, rewrite: Rewrite): JsonObject {
  const reach = reachOf(whole, rewrite);
  const inOverride = (override: unknown): unknown =>
    mapMembers(inTask(override, reach), (value, field) => (field === 'replace' ? inTask(value, reach) : value));
  return mapMembers(inDeclarations(own, reach), (value, field) =>
    field === 'override' ? mapMembers(value, inOverride) : value,
  );
}

/** For each task in `tasksOf(document)`, the tree's variables that it mentions. */
export function namesByTask(document: TreeDocument): Set<string>[] {
  const reach = reachOf(document, (name) => name);
  return tasksOf(document).map(({ fields }) => {
    const names = new Set<string>();
    inTask(fields, { ...reach, rewrite: collectInto(names) });
    return names;
  });
}

/** The names that are declared, used, or shared with an inline tree. */
export function namesOf(document: TreeDocument): Set<string> {
  const names = new Set<string>();
  rewriteNames(document, collectInto(names));
  return names;
}

/** The names of an inline tree, which its task may bind. */
export function namesOfInline(tree: unknown): string[] {
  const names = new Set<string>();
  inTree(tree, { rewrite: collectInto(names), declared: new Set(), bound: [], boundInHeld: [] });
  return [...names];
}

/** Those of `agent`, `time` and the like that the expressions use. A variable of that name would take its place. */
export function builtInNamesOf(document: TreeDocument): string[] {
  const texts = namesIn([document.fields, tasksOf(document).map(({ fields }) => fields)], '$expr');
  const named = new Set(texts.flatMap((text) => variablesNamedIn(text, BUILT_IN_NAMES)));
  return Array.from(BUILT_IN_NAMES.keys()).filter((name) => named.has(name));
}

function declaredBy(tree: JsonObject): Set<string> {
  return new Set(Object.keys(objectIn(tree.variables)));
}

function collectInto(names: Set<string>): Rewrite {
  return (name, bound) => {
    if (!bound.includes(name)) names.add(name);
    return name;
  };
}

function reachOf(document: TreeDocument, rewrite: Rewrite): Reach {
  const boundInHeld = tasksOf(document).flatMap(({ fields }) => boundByDynamic(fields));
  return { rewrite, declared: declaredBy(document.fields), bound: [], boundInHeld };
}

function boundByDynamic({ type, params, bind, children }: JsonObject): string[] {
  const runsHeld = type === 'dynamicSubtree' && isRead(memberOf(params, 'definition'));
  const below = Array.isArray(children) ? children.map(objectIn).flatMap(boundByDynamic) : [];
  return runsHeld ? [...Object.keys(objectIn(bind)), ...below] : below;
}

function inTree(tree: unknown, outer: Reach): unknown {
  if (!isPlainObject(tree)) return tree;
  const boundInHeld = [...outer.boundInHeld, ...boundByDynamic(objectIn(tree.root))];
  const reach = { ...outer, declared: declaredBy(tree), boundInHeld };
  return mapMembers(inDeclarations(tree, reach), (value, field) => (field === 'root' ? inTask(value, reach) : value));
}

function inDeclarations(tree: JsonObject, reach: Reach): JsonObject {
  const variables = mapMembers(tree.variables, (declaration) => inValue(declaration, reach));
  const before = Object.entries(objectIn(variables));
  const after = before.map(([name, declaration]) => [reach.rewrite(name, reach.bound), declaration] as const);
  const isRenamed = after.some(([name], place) => name !== before[place][0]);
  if (isRenamed) return { ...tree, variables: Object.fromEntries(after) };
  return variables === tree.variables ? tree : { ...tree, variables };
}

function inTask<T>(task: T, reach: Reach): T {
  const inside = { ...reach, bound: [...reach.bound, ...Object.keys(objectIn(memberOf(task, 'bind')))] };
  const runsItsParam = memberOf(task, 'type') === 'dynamicSubtree';
  return mapMembers(task, (value, field) => {
    if (field === 'tree') return inTree(value, inside);
    if (field === 'children') return mapMembers(value, (child) => inTask(child, reach));
    if (field !== 'params' && field !== 'bind') return value;
    const bound = field === 'params' && runsItsParam ? inside.bound : undefined;
    return mapMembers(value, (member) => inValue(member, reach, bound));
  });
}

function inValue(value: unknown, reach: Reach, boundInTree?: readonly string[]): unknown {
  const name = nameIn(value, '$var');
  if (name !== undefined) return mapMembers(value, () => reach.rewrite(name, reach.bound));
  const text = nameIn(value, '$expr');
  if (text !== undefined) return mapMembers(value, () => inExpression(text, reach));
  return mapMembers(value, (member, key) =>
    key === '$tree'
      ? inTree(member, { ...reach, bound: boundInTree ?? [...reach.bound, ...reach.boundInHeld] })
      : inValue(member, reach),
  );
}

function inExpression(text: string, { rewrite, declared, bound }: Reach): string {
  return variablesNamedIn(text, declared).reduce((rewritten, name) => {
    const next = rewrite(name, bound);
    return next === name ? rewritten : renameVariable(rewritten, name, next);
  }, text);
}
