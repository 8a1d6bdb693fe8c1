/**
 * Whether `short-cuts.ts` is used. The build puts in the value of a `const enum`, so a game ships neither the tests of it
 * nor the code that they rule out. The test suite runs a second time with this file replaced by one that says 0.
 */
export const enum ShortCuts {
  Used = 1,
}
