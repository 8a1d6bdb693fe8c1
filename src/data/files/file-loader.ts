import { brandOf } from '../../runtime/common/brand';
import { isPlainObject } from '../../runtime/common/plain-data';
import { describe, messageOf, printable, quote } from '../../runtime/common/text';
import { MAX_DEPTH, MAX_TASKS } from '../../runtime/definition/task-spec';
import { TreeDefinition } from '../../runtime/definition/tree-definition';
import { LoadError, type Problem } from '../input/load-error';
import { Source, type TreeInput } from '../input/source';
import { FileReading, type Load } from './file-reading';
import type { JsonObject } from './format';
import { origins } from './origins';
import { checkHeader, readFile } from './read-tree';
import { readVariant, type ReadFile } from './read-variant';
import { pathFrom, referencesIn, type Mention, type Resolver } from './references';

/** Work that yields each answer of the resolver, and is resumed with that answer once it has settled. */
export type Steps<Result> = Generator<unknown, Result, unknown>;

interface OpenFile {
  readonly name: string | undefined;
  readonly path: string | undefined;
  readonly ref: string | undefined;
  readonly input: unknown;
}

/** What a reference leads to. A tree that the resolver gave ready-made has only its definition. */
type Loaded = ReadFile | { readonly definition: TreeDefinition };

/** Loads a file and all that it refers to, each once, and collects the problems of them all. */
export class FileLoader {
  private readonly problems: Problem[] = [];
  /** By path. A file that could not be loaded is there too, so that it is tried and reported once. */
  private readonly loaded = new Map<string, Loaded | undefined>();
  private readonly open: OpenFile[] = [];
  private resolved = 0;

  constructor(
    private readonly load: Load,
    private readonly resolve: Resolver | undefined,
  ) {}

  *run(input: TreeInput, name: string | undefined): Steps<TreeDefinition> {
    const loaded = yield* this.file({ name, path: name && pathFrom(undefined, name), ref: undefined, input });
    if (!loaded || this.problems.length > 0) throw new LoadError(this.problems);
    return loaded.definition;
  }

  private *file(file: OpenFile): Steps<ReadFile | undefined> {
    this.open.push(file);
    try {
      const source = new Source(file.input as TreeInput, file.name);
      const reading = new FileReading(source, this.load);
      const data = source.json();
      const read = checkHeader(data, reading) ? yield* this.content(data, reading) : undefined;
      source.throwIfProblems();
      if (read) notePaths(read, file.path);
      return read;
    } catch (error) {
      if (!(error instanceof LoadError)) throw error;
      for (const problem of error.problems) this.problems.push(problem);
      return undefined;
    } finally {
      this.open.pop();
    }
  }

  private *content(data: JsonObject, reading: FileReading): Steps<ReadFile | undefined> {
    let base: Loaded | undefined;
    for (const [ref, mention] of referencesIn(data)) {
      const referred = yield* this.follow(ref, mention, reading, reading.source.file);
      if (referred) reading.references.set(ref, referred.definition);
      if (ref === data.extends) base = referred;
    }
    if (data.extends === undefined) {
      if (data.override !== undefined) {
        reading.report(data, 'override', 'Only a variant has "override". Name its base in "extends".');
        if (data.root === undefined) return undefined;
      }
      const definition = readFile(data, reading);
      return definition && { definition, data, reading };
    }
    if (base && 'data' in base) return readVariant(data, reading, base);
    if (typeof data.extends !== 'string' || data.extends === '') {
      reading.report(data, 'extends', `"extends" must name one file, not ${describe(data.extends)}.`);
    } else if (base) {
      const message = `For the base ${quote(data.extends)}, "resolve" must give the file's content, not a built tree.`;
      reading.report(data, 'extends', message);
    }
    return undefined;
  }

  private *follow(
    ref: string,
    { container, key }: Mention,
    reading: FileReading,
    from: string | undefined,
  ): Steps<Loaded | undefined> {
    const isBase = key === 'extends';
    const refuse = (message: string): undefined => reading.report(container, key, message);
    const path = pathFrom(from, ref);
    if (this.loaded.has(path)) return this.loaded.get(path);
    const { resolve } = this;
    if (!resolve) {
      const message = `It refers to the file ${quote(ref)}. To load that, give loadTree a "resolve" function.`;
      if (isBase || !this.load.keepsUnknown) return refuse(message);
      reading.warn(container, key, message);
      return { definition: this.placeholder(ref) };
    }
    const cycle = this.cycle(path, isBase, (open) => open.path === path);
    if (cycle) return refuse(cycle);
    if (this.open.length >= MAX_DEPTH) return refuse(`Files refer to one another over ${MAX_DEPTH} levels deep here.`);
    if (++this.resolved > MAX_TASKS) return refuse(`The tree is made of over ${MAX_TASKS} files.`);

    let answer: unknown;
    try {
      answer = yield resolve(ref, from, path);
    } catch (error) {
      this.loaded.set(path, undefined);
      return refuse(`The file ${quote(ref)} could not be read: ${printable(messageOf(error))}`);
    }
    const { file: name = path, content: input } = isNamed(answer) ? answer : { content: answer };
    const own = pathFrom(undefined, name);
    // A resolver may take references for plain names. A cycle then shows as the same answer, under ever longer paths.
    const hidden = this.cycle(name, isBase, (open) => open.path === own || (open.ref === ref && open.input === input));
    if (hidden) return refuse(hidden);

    let loaded: Loaded | undefined;
    if (this.loaded.has(own)) loaded = this.loaded.get(own);
    else if (input === undefined || input === null) refuse(`There is no file ${quote(ref)}.`);
    // A copy, because this load notes its reference on it.
    else if (brandOf(input) === 'definition')
      loaded = { definition: TreeDefinition.from((input as TreeDefinition).source) };
    else if (typeof input === 'string' || typeof input === 'object') {
      loaded = yield* this.file({ name, path: own, ref, input });
    } else refuse(`For ${quote(ref)}, "resolve" must give the file's content, not ${describe(input)}.`);
    this.loaded.set(path, loaded).set(own, loaded);
    return loaded;
  }

  private cycle(name: string, isBase: boolean, isSame: (open: OpenFile) => boolean): string | undefined {
    const start = this.open.findIndex(isSame);
    if (start < 0) return undefined;
    const chain = [...this.open.slice(start).map((open) => open.name ?? ''), name];
    return `A tree cannot ${isBase ? 'extend' : 'contain'} itself: ${chain.map(printable).join(' → ')}.`;
  }

  private placeholder(ref: string): TreeDefinition {
    const taskClass = this.load.placeholders.classFor(ref, 'action', false, []);
    const root = { kind: 'action', taskClass, options: {}, children: [] } as const;
    return TreeDefinition.from({ name: ref, settings: {}, variables: [], root });
  }
}

/** An editor that attaches to the game finds the agents of a file by these. */
function notePaths({ definition, reading }: ReadFile, path: string | undefined): void {
  const parts = Array.from(reading.references.values()).flatMap((part) => {
    const { path: own, parts: inner = [] } = origins.get(part) ?? {};
    return own === undefined ? inner : [own, ...inner];
  });
  origins.set(definition, { ...origins.get(definition)!, path, parts: Array.from(new Set(parts)) });
}

function isNamed(answer: unknown): answer is { file?: string; content: unknown } {
  return isPlainObject(answer) && typeof answer.file === 'string' && 'content' in answer;
}
