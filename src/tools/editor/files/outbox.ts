import * as v from 'valibot';
import type { DraftChange } from '../protocol';
import { attempt } from './attempt';
import type { Call } from './client';
import { DRAFT_CHANGE, isUpTo } from './draft-schema';

const PREFIX = 'ticktree.outbox ';

/** The entries of a browser's storage whose keys start with `prefix`. */
export function entriesOf(storage: () => Storage, prefix: string): [key: string, text: string][] {
  const keys = attempt(() => Array.from({ length: storage().length }, (_, index) => storage().key(index)!)) ?? [];
  return keys.filter((key) => key?.startsWith(prefix)).map((key) => [key, storage().getItem(key) ?? '']);
}

/**
 * Changes to drafts on their way to the command. Each waits in the browser's storage until the command has it,
 * so if the tab closes or the command has stopped, the next page on this port delivers it.
 */
export class Outbox {
  private readonly waiting = new Map<string, { change: DraftChange; text: string; isStored: boolean }>();

  constructor(
    private readonly call: Call,
    private readonly storage: () => Storage,
  ) {}

  /** Removals come last, so that they also apply to drafts that are waiting here. */
  get changes(): DraftChange[] {
    return this.inOrder().map(([, { change }]) => change);
  }

  /** Some work has not reached the command, and was not undone since. */
  get hasWork(): boolean {
    const { changes } = this;
    const dropped = changes.flatMap((change) => ('drop' in change ? [change.drop] : []));
    return changes.some((change) => 'keep' in change && !dropped.some((version) => isUpTo(change.keep, version)));
  }

  /** Some work is nowhere but in this page. */
  get isAtRisk(): boolean {
    return Array.from(this.waiting.values()).some(({ change, isStored }) => 'keep' in change && !isStored);
  }

  add(change: DraftChange): void {
    const key = PREFIX + ('keep' in change ? `keep ${change.keep.id}` : `drop ${change.drop.id}`);
    const text = JSON.stringify(change);
    const isStored = attempt(() => (this.storage().setItem(key, text), true)) ?? false;
    this.waiting.set(key, { change, text, isStored });
  }

  /** Takes on what other pages have not delivered. */
  collect(): void {
    for (const [key, text] of entriesOf(this.storage, PREFIX)) {
      const known = this.waiting.get(key);
      if (known && (!known.isStored || known.text === text)) continue;
      const change = attempt(() => v.parse(DRAFT_CHANGE, JSON.parse(text)));
      if (change) this.waiting.set(key, { change, text, isStored: true });
    }
  }

  /** Tells `onDelivered` of each change that the command has taken. Rejects at the first that it has not. */
  async deliver(onDelivered: (change: DraftChange) => void): Promise<void> {
    for (const [key, entry] of this.inOrder()) {
      await this.call('changeDraft', entry.change);
      onDelivered(entry.change);
      if (this.waiting.get(key) !== entry) continue;
      this.waiting.delete(key);
      // After a refused write, the storage may hold an older version.
      attempt(() => (!entry.isStored || this.storage().getItem(key) === entry.text) && this.storage().removeItem(key));
    }
  }

  private inOrder(): [string, { change: DraftChange; text: string; isStored: boolean }][] {
    return Array.from(this.waiting).sort(([, a], [, b]) => Number('drop' in a.change) - Number('drop' in b.change));
  }
}
