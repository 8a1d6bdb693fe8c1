import { findNodeAtLocation, findNodeAtOffset, getNodePath, parseTree, type Node } from 'jsonc-parser';
import { formatProblem, type Problem } from '../../../data/input/load-error';
import { documentOf, tasksOf } from '../../editor/document/tree-document';
import { pathsReferredBy } from '../../editor/files/referred-paths';
import type { FileData, Finding } from '../../editor/protocol';

type Where = Pick<Finding, 'task' | 'variable'>;

/** Gives the loader a text, and finds the task or variable that each of its problems is about. */
export class Placer {
  /** It has one line, so a problem's column gives its offset. */
  readonly text: string;
  /** By path, the file through which the loader first came to it. */
  private readonly referrers = new Map<string, string | undefined>();
  private readonly tasks = new Map<Node, number>();
  private syntax: Node | undefined;

  constructor(
    private readonly path: string,
    private readonly data: FileData,
  ) {
    this.text = JSON.stringify(data);
  }

  noteReference(from: string | undefined, path: string): void {
    this.referrers.set(path, from);
  }

  place(severity: Finding['severity'], problems: readonly Problem[]): Finding[] {
    return problems.flatMap(({ file = this.path, column, path, message }) => {
      if (file === this.path) return [{ severity, text: message, ...(column && this.at(column - 1)) }];
      return this.usesOf(file).map((where) => ({ severity, text: formatProblem({ file, path, message }), ...where }));
    });
  }

  private at(offset: number): Where {
    const found = findNodeAtOffset((this.syntax ??= this.parse()), offset);
    for (let node = found; node; node = node.parent) if (this.tasks.has(node)) return { task: this.tasks.get(node) };
    const [field, name] = found ? getNodePath(found) : [];
    return field === 'variables' && name !== undefined ? { variable: String(name) } : {};
  }

  private parse(): Node {
    const syntax = parseTree(this.text)!;
    const number = (task: Node | undefined): void => {
      if (!task) return;
      this.tasks.set(task, this.tasks.size);
      findNodeAtLocation(task, ['children'])?.children?.forEach(number);
    };
    number(findNodeAtLocation(syntax, ['root']));
    return syntax;
  }

  private usesOf(file: string): Where[] {
    const chain = new Set([file]);
    for (const path of chain) chain.add(this.referrers.get(path) ?? path);
    const leadsThere = (part: FileData): boolean => pathsReferredBy(this.path, part).some((path) => chain.has(path));
    const uses: Where[] = [
      ...tasksOf(documentOf(this.data)).flatMap(({ fields }, task) => (leadsThere({ root: fields }) ? [{ task }] : [])),
      ...Object.entries(this.data.variables ?? {}).flatMap(([variable, entry]) =>
        leadsThere({ variables: [entry] }) ? [{ variable }] : [],
      ),
    ];
    return uses.length > 0 ? uses : [{}];
  }
}
