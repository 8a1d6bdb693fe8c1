import { Blackboard } from './blackboard';
import type { Cell } from './cell';
import { variableName, type VariableKey } from './variable';

/** For each name that a subtree's `bind` replaces, the tree's variable that stands in for it. */
export type Aliases = ReadonlyMap<string, VariableKey>;

/** The tree's blackboard as the tasks inside a bound subtree see it. */
export class ScopedBlackboard extends Blackboard {
  constructor(
    readonly outer: Blackboard,
    public aliases: Aliases,
  ) {
    super();
  }

  override find(key: VariableKey | string): Cell | undefined {
    return this.outer.find(this.translate(key));
  }

  override cell(key: VariableKey | string): Cell {
    return this.outer.cell(this.translate(key));
  }

  override onChange(key: VariableKey | string, listener: (value: unknown, previous: unknown) => void): () => void {
    return this.outer.onChange(this.translate(key) as string, listener);
  }

  override names(): string[] {
    return this.outer.names().concat(Array.from(this.aliases.keys()));
  }

  private translate(key: VariableKey | string): VariableKey | string {
    return this.aliases.get(variableName(key)) ?? key;
  }
}
