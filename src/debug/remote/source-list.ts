import { getOrMake } from '../../runtime/common/cached';
import type { AnyDefinition } from '../../runtime/definition/tree-definition';
import type { Status } from './protocol';
import { sourceOf } from './tree-sources';

/** Numbers the files that agents run, so that a crowd's rows need not each spell out their paths. */
export class SourceList {
  readonly all: Status['sources'] = [];
  private readonly byText = new Map<string, number>();
  private readonly bySource = new WeakMap<object, number>();

  /** Its place in `all`, or undefined if it was not made from a file. */
  placeOf(definition: AnyDefinition): number | undefined {
    const source = sourceOf(definition);
    if (!source) return undefined;
    return getOrMake(this.bySource, source, () => {
      const entry = { path: source.path, parts: Array.from(source.parts ?? []) };
      return getOrMake(this.byText, JSON.stringify(entry), () => this.all.push(entry) - 1);
    });
  }
}
