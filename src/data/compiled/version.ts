/** Raise it with any change to this entry after which a module that is already compiled would run differently. */
export const MODULE_FORMAT = 1;

/** Every compiled module calls this first, so its name and arguments must never change. */
export function requireFormat(format: number, file: string): void {
  if (format === MODULE_FORMAT) return;
  throw new Error(`${file} was compiled by an incompatible version of ticktree. Compile it again.`);
}
