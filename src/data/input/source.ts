import { isThenable } from '../../runtime/common/thenable';
import { describe, quote } from '../../runtime/common/text';
import { BuildError } from '../../runtime/definition/build-error';
import type { TreeSpec } from '../../runtime/definition/check-tree';
import type { TaskSpec } from '../../runtime/definition/task-spec';
import { TreeDefinition } from '../../runtime/definition/tree-definition';
import { offsetInText, parseJson, shapeProblem, type Place } from './json';
import { Lines } from './lines';
import { LoadError, type Problem } from './load-error';
import { pathsOf } from './paths';
import { decodeText, isText } from './text';

/** A file's text, its bytes, or its parsed JSON. */
export type TreeInput = string | Uint8Array | ArrayBuffer | object;

/** Where a task was written: a parsed object, or an offset in the text. */
export type Locate = (spec: TaskSpec) => { container?: object; offset?: number } | undefined;

/** An object that was parsed from an input. */
export interface Part {
  readonly source: Source;
  readonly container: object;
}

/** One input being loaded. It collects problems with their positions, so that all are reported at once. */
export class Source {
  readonly file: string | undefined;
  /** `undefined` if the input was an object. */
  readonly text: string | undefined;
  readonly problems: Problem[] = [];
  readonly #input: TreeInput;
  readonly #places = new Map<object, Place>();
  readonly #parts = new Map<object, readonly Part[]>();
  #parsed: { value: unknown } | undefined;
  #lines: Lines | undefined;

  constructor(input: TreeInput, file?: string) {
    this.file = file;
    this.#input = input;
    if (isText(input)) this.text = decodeText(input, file);
    else if (typeof input !== 'object' || input === null)
      this.#fail(undefined, `Expected the text, bytes or parsed JSON of a tree, not ${describe(input)}.`);
    else if (isThenable(input)) this.#fail(undefined, 'Expected a tree, not a promise. Await it first.');
  }

  /** The parsed input. Throws a `LoadError` if it is not JSON. */
  json(): unknown {
    return (this.#parsed ??= { value: this.#parse() }).value;
  }

  problemAtOffset(offset: number | undefined, message: string, path?: string): Problem {
    const { file, text } = this;
    return {
      message,
      ...(file !== undefined && { file }),
      ...(text !== undefined && offset !== undefined && (this.#lines ??= new Lines(text)).at(offset)),
      ...(path !== undefined && { path }),
    };
  }

  /** Notes that `made` was put together from parsed objects. Each of its members is from the first that has it. */
  noteParts(made: object, parts: readonly Part[]): void {
    this.#parts.set(made, parts);
  }

  /** A problem at a member of a parsed object or array, or else at its start. `index` points into the member's text. */
  problemAt(
    container: object | undefined,
    key: string | number | undefined,
    message: string,
    path?: string,
    index?: number,
  ): Problem {
    const parts = container && this.#parts.get(container);
    if (parts) {
      const part = parts.find((one) => key !== undefined && Object.hasOwn(one.container, key)) ?? parts[0];
      const problem = part.source.problemAt(part.container, key, message, path, index);
      if (part.source === this) return problem;
      const variant = this.file === undefined ? 'its variant' : `the variant ${quote(this.file)}`;
      return { ...problem, message: `In ${variant}: ${message}` };
    }
    const place = container && this.#places.get(container);
    const member = key === undefined ? undefined : place?.members?.get(String(key));
    const inside = index === undefined || member === undefined ? undefined : offsetInText(this.text!, member, index);
    return this.problemAtOffset(inside ?? member ?? place?.offset, message, path);
  }

  reportAt(offset: number | undefined, message: string, path?: string): void {
    this.problems.push(this.problemAtOffset(offset, message, path));
  }

  report(container: object | undefined, key: string | number | undefined, message: string, path?: string): void {
    this.problems.push(this.problemAt(container, key, message, path));
  }

  /** The error to give for a text that fails to load and has the markers of a merge, which cause many unrelated errors. */
  mergeConflict(): LoadError | undefined {
    const { text = '' } = this;
    const marker = text.search(/^<{7}(?: |\r?$)/m);
    if (marker < 0 || !/^>{7}/m.test(text)) return undefined;
    const message =
      'The file has a merge conflict. Resolve it, and remove the lines with <<<<<<<, ======= and >>>>>>>.';
    return new LoadError([this.problemAtOffset(marker, message)]);
  }

  /** Throws for a text that was copied from a chat or a page together with its fence. */
  refuseCodeFence(): void {
    if (!this.text?.trimStart().startsWith('```')) return;
    this.#fail(this.text.indexOf('```'), 'The tree is inside a Markdown code fence. Remove the lines with ```.');
  }

  throwIfProblems(): void {
    if (this.problems.length > 0) throw this.#error();
  }

  /** Makes the definition, or throws its problems together with those reported so far. */
  build(spec: TreeSpec, locate: Locate): TreeDefinition {
    let definition;
    try {
      definition = TreeDefinition.from(spec);
    } catch (error) {
      if (!(error instanceof BuildError)) throw error;
      const pathOf = pathsOf(spec);
      for (const { message, task } of error.problems) {
        const { container, offset } = (task && locate(task)) ?? {};
        const path = task && pathOf(task);
        if (offset === undefined) this.report(container, undefined, message, path);
        else this.reportAt(offset, message, path);
      }
      throw this.#error();
    }
    this.throwIfProblems();
    return definition;
  }

  #parse(): unknown {
    if (this.text === undefined) {
      const problem = shapeProblem(this.#input);
      return problem === undefined ? this.#input : this.#fail(undefined, problem);
    }
    if (/^[\w./\\:~ -]{1,255}\.(jsonc?|b3)$/i.test(this.text)) {
      this.#fail(undefined, 'This looks like the name of a file. Read the file, and pass its content.');
    }
    this.refuseCodeFence();
    return parseJson(this.text, this.#places, {
      report: (offset, message) => this.reportAt(offset, message),
      fail: (offset, message) => this.#fail(offset, message),
    });
  }

  #fail(offset: number | undefined, message: string): never {
    this.reportAt(offset, message);
    throw this.#error();
  }

  #error(): LoadError {
    const conflict = this.mergeConflict();
    if (conflict) return conflict;
    const inOrder = (a: Problem, b: Problem): number =>
      (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0);
    return new LoadError([...this.problems].sort(inOrder));
  }
}
