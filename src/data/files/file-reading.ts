import { isPlainObject } from '../../runtime/common/plain-data';
import { describe, quote, suggest } from '../../runtime/common/text';
import type { TreeDefinition } from '../../runtime/definition/tree-definition';
import type { Problem } from '../input/load-error';
import type { Source } from '../input/source';
import type { JsonObject } from './format';
import { pathOf, type Place } from './place';
import type { Placeholders } from './placeholders';
import type { AnyRegistry } from './task-registry';

/** What all the files of one load share. */
export interface Load {
  readonly registry: AnyRegistry;
  readonly keepsUnknown: boolean;
  readonly placeholders: Placeholders;
  readonly onWarning: ((problem: Problem) => void) | undefined;
  readonly globals?: KnownGlobals;
}

/** By the name of each global that a tool has seen, the file that declares it. */
export type KnownGlobals = ReadonlyMap<string, string>;

/** Looking for a near name costs as much as there are names, so only so many problems of a file get one. */
const MOST_SUGGESTIONS = 100;

/** One file being read. Its readers report a mistake, put something harmless in its place, and go on. */
export class FileReading {
  /** By reference. One that could not be loaded is missing, and was reported. */
  readonly references = new Map<string, TreeDefinition>();
  /** The inline trees that are values, by their text: equal ones are one definition, as they were when saved. */
  readonly valueTrees = new Map<string, TreeDefinition | undefined>();
  openValueTrees = 0;
  /** For a variant. */
  base: FileReading | undefined;
  private suggestions = 0;
  /** The warnings that were given, by place and text. */
  private readonly warned = new Set<string>();

  constructor(
    readonly source: Source,
    readonly load: Load,
  ) {}

  report(container: object | undefined, key: string | number | undefined, message: string, place?: Place): undefined {
    this.source.report(container, key, message, place && pathOf(place));
  }

  warn(container: object, key: string | undefined, message: string, place?: Place, severity?: 'error'): void {
    const { onWarning } = this.load;
    if (!onWarning) return;
    const problem = this.source.problemAt(container, key, message, place && pathOf(place));
    const signature = JSON.stringify([problem.file, problem.line, problem.column, message]);
    this.warned.add(signature);
    // What a variant inherits was read before, as its base.
    if (!this.base?.warned.has(signature)) onWarning(severity ? { ...problem, severity } : problem);
  }

  suggest(name: string, known: () => Iterable<string>): string {
    return this.suggestions++ < MOST_SUGGESTIONS ? suggest(name, known()) : '';
  }

  /** The object in an optional field. */
  object(container: JsonObject, key: string, place: Place): JsonObject | undefined {
    const value = container[key];
    if (value === undefined || isPlainObject(value)) return value;
    return this.report(container, key, `${quote(key)} must be an object, not ${describe(value)}.`, place);
  }

  /** The text in a field that must have some. */
  name(container: JsonObject, key: string, place: Place): string | undefined {
    const value = container[key];
    if (typeof value === 'string' && value !== '') return value;
    const message = value === undefined ? 'is missing.' : `must be a name, not ${describe(value)}.`;
    return this.report(container, value === undefined ? undefined : key, `${quote(key)} ${message}`, place);
  }

  checkFields(object: JsonObject, known: readonly string[], place: Place, hint?: (key: string) => string): void {
    for (const key of Object.keys(object)) {
      if (known.includes(key)) continue;
      this.report(
        object,
        key,
        `There is no field ${quote(key)}.${hint?.(key) || this.suggest(key, () => known)}`,
        place,
      );
    }
  }
}
