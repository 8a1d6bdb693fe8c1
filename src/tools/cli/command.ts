export const Exit = {
  Ok: 0,
  /** A tree has problems. */
  Problems: 1,
  /** The arguments are wrong, or a file cannot be read or written. */
  Usage: 2,
} as const;

/** Results go to `out`, and problems to `err`. */
export interface Terminal {
  out(text: string): void;
  err(text: string): void;
  /** Stops a command that would otherwise run until its process is ended. */
  readonly signal?: AbortSignal;
}

export interface Option {
  /** What the help calls its value. An option without one is a flag. */
  readonly value?: string;
  readonly short?: string;
  readonly help: string;
}

export interface Arguments {
  readonly files: readonly string[];
  readonly values: Readonly<Record<string, string | undefined>>;
  readonly flags: ReadonlySet<string>;
}

export interface Command {
  readonly summary: string;
  readonly takes: 'FILE' | 'FILES';
  readonly options: Readonly<Record<string, Option>>;
  /** Resolves to the exit code. */
  run(args: Arguments, terminal: Terminal): Promise<number>;
}
