import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The program that the environment variable names, or else the first of `names` on the PATH. */
export function findBrowser(variable: string, names: readonly string[]): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] ?? onPath.find(existsSync);
  if (!path)
    throw new Error(
      `None of ${names.join(', ')} is on the PATH. Install one, or set ${variable} to the browser to use.`,
    );
  return path;
}
