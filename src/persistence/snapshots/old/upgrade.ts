// Brings a snapshot of version 1 or 2 into the newest format. Version 2 only added to version 1, so both are read alike.
// They stored a tree's shape as lines of text, every field of a task in `saved`, and a dynamic subtree among the objects.
import { getOrMake } from '../../../runtime/common/cached';
import { fill } from '../containers';
import {
  Mark,
  type FullSnapshot,
  type Packed,
  type PackedObject,
  type SavedTasks,
  type SavedTree,
  type SavedVariable,
} from '../format';
import { readShape } from './shapes';

type OldVariable = [name: string, value: Packed, holdsEntity?: true];
type OldTables = { objects: PackedObject[]; shapes: string[][]; names?: string[][] };
type OldSubtree = Omit<SavedTasks, 'shape'> & { definition: Packed; shape: string[]; names?: string[] };

export function upgrade<Snapshot extends FullSnapshot>(snapshot: Snapshot): Snapshot {
  const { objects, shapes: lines, names } = snapshot as unknown as OldTables;
  const shapes = lines.map((each, index) => readShape(each, names?.[index]));
  const innerShapes = new Map<string, number>();

  /** One level of a packed object or array. */
  const open = (packed: unknown): Record<string, unknown> | undefined => {
    const entry = Array.isArray(packed) ? objects[packed[0]] : undefined;
    if (entry?.[0] !== 'array' && entry?.[0] !== 'object') return undefined;
    const opened = entry[0] === 'array' ? [] : {};
    fill(opened, entry);
    return opened;
  };
  /** Packed JSON as it was, but for what tasks have saved. */
  const plain = (packed: unknown): unknown => {
    if (!Array.isArray(packed)) return packed;
    const opened = open(packed);
    for (const key in opened) if (key !== 'saved' && key !== 'definition') opened[key] = plain(opened[key]);
    return opened;
  };

  const tasksOf = ({ tasks }: Pick<SavedTasks, 'tasks'>, ownLines: string[]): SavedTasks['tasks'] =>
    Object.fromEntries(
      Object.entries(tasks).map(([index, record]) => {
        const { inputs, ...task } = record!;
        const fields = open(task.saved);
        if (fields?.shape && fields.watches && fields.definition) {
          const old = plain(task.saved) as OldSubtree;
          const key = JSON.stringify([old.shape, old.names]);
          const shape = getOrMake(innerShapes, key, () => shapes.push(readShape(old.shape, old.names)) - 1);
          task.inner = { ...old, shape, tasks: tasksOf(old, old.shape) };
          delete task.saved;
        } else if (fields?.isHolding === true && ownLines[+index + 1].startsWith('semaphore')) task.holds = '';
        return [index, task];
      }),
    );
  const tree = <Saved extends SavedTree>(old: Saved): Saved => ({
    ...old,
    tasks: tasksOf(old, lines[old.shape]),
    hasTicked: old.hasTicked ?? (old.time > 0 || !!old.tasks[0]?.phase),
    error: old.error ?? null,
    variables: variables(old.variables),
  });

  // These versions copied plain game objects. What was saved as a copy is the tree's own from now on.
  const common = { ...snapshot, shapes, made: objects.map((_, index) => index) };
  if (snapshot.format === 'ticktree.tree-snapshot') return { ...common, tree: tree(snapshot.tree) };
  const squads = snapshot.squads.map((squad) => ({ ...squad, variables: variables(squad.variables) }));
  return { ...common, trees: snapshot.trees.map(tree), globals: variables(snapshot.globals), squads };
}

function variables(old: readonly unknown[]): SavedVariable[] {
  return (old as OldVariable[]).map(([name, value, holdsEntity]) => [
    name,
    value,
    Mark.MayBeUntouched + (holdsEntity ? Mark.Entity : 0),
  ]);
}
