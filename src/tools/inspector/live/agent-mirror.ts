import type { AgentRow, Update } from '../../../debug/remote/protocol';

/** The page's copy of the game's list of agents. An agent is one object for as long as it is listed or selected. */
export class AgentMirror {
  /** In the order of their spawns. The same array until an agent comes or goes. */
  list: readonly AgentRow[] = [];
  selected: AgentRow | undefined = undefined;
  private readonly byKey = new Map<number, AgentRow>();

  /** `selected` is undefined if it has not changed. */
  apply({ changed, gone }: Update['agents'], selected: AgentRow | null | undefined): void {
    const { byKey } = this;
    for (const key of gone) {
      // The list goes on showing an agent that has gone while the pointer is over it.
      if (byKey.has(key)) byKey.get(key)!.state = 'destroyed';
      byKey.delete(key);
    }
    const { size } = byKey;
    for (const row of changed) byKey.set(row.key, this.merge(row));
    if (selected !== undefined) this.selected = selected ? this.merge(selected) : undefined;
    if (gone.length > 0 || byKey.size > size)
      this.list = Array.from(byKey.values()).sort((a, b) => a.serial - b.serial);
  }

  private merge(row: AgentRow): AgentRow {
    const known = this.selected?.key === row.key ? this.selected : this.byKey.get(row.key);
    return known ? Object.assign(known, row, { source: row.source }) : row;
  }
}
