const ROUNDS = 5;

/** Calls the measures in turns, after one turn to warm up, and returns the results of each. */
export function interleave(measures) {
  globalThis.gc();
  for (const measure of measures) measure();
  const rounds = Array.from({ length: ROUNDS }, () => measures.map((measure) => measure()));
  return measures.map((_, index) => rounds.map((round) => round[index]));
}
