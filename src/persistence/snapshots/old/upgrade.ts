// Brings a snapshot of version 1 or 2 into the newest format. Version 2 only added to version 1, so both are read alike.
// They stored a tree's shape as lines of text, every field of a task in `saved`, and a dynamic subtree among the objects.
import { getOrMake } from '../../../runtime/common/cached';
import type { OldShape } from '../fit';
import {
  Mark,
  type FullSnapshot,
  type Packed,
  type PackedObject,
  type SavedTask,
  type SavedTasks,
  type SavedTree,
  type SavedVariable,
} from '../format';
import { readShape } from './shapes';

type OldVariable = [name: string, value: Packed, holdsEntity?: true];

export function upgrade<Snapshot extends FullSnapshot>(snapshot: Snapshot): Snapshot {
  const {
    objects,
    shapes: allLines,
    names,
  } = snapshot as unknown as { objects: PackedObject[]; shapes: string[][]; names?: string[][] };
  const lines = [...allLines];
  const shapes: OldShape[] = lines.map((each, index) => readShape(each, names?.[index]));
  const innerShapes = new Map<string, number>();

  /** One level of a packed object or array. */
  const open = (packed: Packed | undefined): Record<string, Packed> | undefined => {
    const [tag, ...contents] = (Array.isArray(packed) && objects[packed[0] as number]) || [''];
    if (tag === 'array') return contents as unknown as Record<string, Packed>;
    return tag === 'object'
      ? Object.fromEntries(contents.flatMap((key, at) => (at % 2 ? [] : [[key, contents[at + 1]]])))
      : undefined;
  };
  /** Packed JSON as it was, but for what tasks have saved. */
  const plain = (packed: Packed, key?: string): unknown => {
    if (key === 'saved' || key === 'definition' || !Array.isArray(packed)) return packed;
    const opened = open(packed);
    if (Array.isArray(opened)) return opened.map((item) => plain(item));
    return opened && Object.fromEntries(Object.entries(opened).map(([name, item]) => [name, plain(item, name)]));
  };

  const subtree = (packed: Packed): SavedTask['inner'] => {
    const old = plain(packed) as Omit<SavedTasks, 'shape'> & { definition: Packed; shape: string[]; names?: string[] };
    const shape = getOrMake(innerShapes, JSON.stringify([old.shape, old.names]), () => {
      lines.push(old.shape);
      return shapes.push(readShape(old.shape, old.names)) - 1;
    });
    return withTasks({ ...old, shape });
  };
  const withTasks = <Saved extends SavedTasks>(old: Saved): Saved => {
    const tasks = Object.entries(old.tasks).map(([index, record]): [string, SavedTask] => {
      const { inputs, ...task } = record!;
      const fields = open(task.saved);
      if (fields?.shape && fields.watches && fields.definition) {
        const { saved, ...own } = task;
        return [index, { ...own, inner: subtree(saved!) }];
      }
      const isHolder = fields?.isHolding === true && lines[old.shape][Number(index) + 1].startsWith('semaphore');
      return [index, isHolder ? { ...task, holds: '' } : task];
    });
    return { ...old, tasks: Object.fromEntries(tasks) };
  };
  const tree = <Saved extends SavedTree>(old: Saved): Saved => ({
    ...withTasks(old),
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
