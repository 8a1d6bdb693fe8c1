import { pathStep, printable, quote } from '../../runtime/common/text';
import { currentType } from '../../runtime/definition/former-types';
import type { Node } from '../../runtime/engine/program/node';
import type { Program } from '../../runtime/engine/program/program';
import { withoutNumbers } from '../reload/tuned-names';
import { requireSound } from './snapshot-error';

/** What a snapshot knows a tree by: its name, then a line for each enabled task. Params and comments may differ. */
export type Shape = [name: string, ...tasks: string[]];

/** A class's own name is not used, since minifiers change it. */
function lineOf({ info, children }: Node): string {
  const { kind, taskClass, options } = info.spec;
  const type = (Object.hasOwn(taskClass, 'meta') && taskClass.meta?.type) || `custom ${kind}`;
  const label = options.id ?? options.name;
  return type + (label === undefined ? '' : ` "${label}"`) + (children.length > 0 ? ` of ${children.length}` : '');
}

export function shapeOf({ definition, nodes }: Program): Shape {
  return [definition.name, ...nodes.map(lineOf)];
}

/** A saved line, or a saved name of an unnamed task, with the type that its task has now. */
export function withCurrentType(line: string): string {
  return typeof line === 'string' ? line.replace(/^\S+/, currentType) : line;
}

export function currentShape([name, ...lines]: Shape): Shape {
  return [name, ...lines.map(withCurrentType)];
}

/** A line starts with its task's type. */
function untuned(line: string): string {
  return withoutNumbers(line, line);
}

/** Tasks that have changed places were not tuned, even if only their numbers tell them apart. */
function isReordered(lines: readonly string[], { nodes }: Program): boolean {
  return `${nodes.map(lineOf).sort()}` === `${[...lines].sort()}`;
}

export function shapeDifference([name, ...lines]: Shape, program: Program): string | undefined {
  const { definition, nodes } = program;
  if (name !== definition.name) return `The snapshot is of the tree ${quote(name)}, not ${quote(definition.name)}.`;
  // Each line has its number of children, so trees of different sizes differ in a line that both have.
  let node = nodes.find((node) => lineOf(node) !== lines[node.index]);
  if (node && !isReordered(lines, program)) {
    node = nodes.find((node) => untuned(lineOf(node)) !== untuned(String(lines[node.index])));
  }
  return (
    node &&
    printable(
      `The snapshot is of a different tree: where it has ${lines[node.index]}, ${node.info.path} is ${lineOf(node)}.`,
    )
  );
}

/** The names of the tasks that their lines leave unnamed, such as those of their classes. Only adapting uses them. */
export function namesOf({ nodes }: Program): string[] {
  return nodes.map(({ info }) => ((info.spec.options.id ?? info.spec.options.name) === undefined ? info.name : ''));
}

/** A task of a saved tree, as far as its shape tells. */
export interface Outline {
  readonly index: number;
  readonly parent: Outline | null;
  readonly place: number;
  readonly children: Outline[];
  readonly type: string;
  /** Its id, or else its name, if it was given either. */
  readonly label: string | undefined;
  readonly path: string;
}

export function outlineOf([name, ...lines]: Shape, names?: readonly string[]): Outline[] {
  const outlines: Outline[] = [];
  const add = (parent: Outline | null): void => {
    const index = outlines.length;
    requireSound(typeof lines[index] === 'string');
    const [, type, label, count = 0] = /^(.*?)(?: "(.*)")?(?: of (\d+))?$/s.exec(lines[index])!;
    const path = `${parent?.path ?? pathStep(name)} > ${pathStep(label ?? names?.[index] ?? type)}`;
    const outline: Outline = { index, parent, place: parent?.children.length ?? 0, children: [], type, label, path };
    outlines.push(outline);
    parent?.children.push(outline);
    for (let left = +count; left > 0; left--) add(outline);
  };
  add(null);
  return outlines;
}
