export interface Entry {
  readonly time: number;
  readonly text: string;
}

/** What happened in an example, and when. The examples print it and their tests read it. */
export class Timeline {
  readonly entries: Entry[] = [];
  /** The time given to new entries, in seconds. */
  now = 0;

  add(text: string): void {
    this.entries.push({ time: this.now, text });
  }

  timesOf(text: string): number[] {
    return this.entries.filter((entry) => entry.text === text).map((entry) => entry.time);
  }

  lines(): string[] {
    return this.entries.map(({ time, text }) => `${time.toFixed(1).padStart(5)}s  ${text}`);
  }
}
