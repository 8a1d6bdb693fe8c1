// The types of an object of variables by name, such as the `variables` of a compiled tree file.
import type { Readable, VariableKey } from './variable';

/** Keys whose names and types are not known. */
export type AnyKeys = Readonly<Record<string, VariableKey>>;

/** Values for these keys, by name, less those with the scope `Without`. Keys that are not known by name allow anything. */
export type ValuesFor<Keys, Without = never> = string extends keyof Keys
  ? Readonly<Record<string, unknown>>
  : OrNone<{
      readonly [
        Name in keyof Keys as Keys[Name] extends { readonly scope: Without } ? never : Name
      ]?: Keys[Name] extends Readable<infer T> ? T : never;
    }>;

/** TypeScript lets an object with any members pass for one with none. */
type OrNone<Values> = [keyof Values] extends [never] ? Readonly<Record<string, never>> : Values;
