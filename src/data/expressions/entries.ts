// An optimisation for the expressions that run most. It changes no result.
//
// All expressions share the source of their closures, so an engine compiles each call between two closures as a call to
// an unknown function, which costs more than the closure's work. But where a function in the source has made only one
// closure, V8 takes what that closure holds as constants, and so on inwards. It then inlines the whole expression, as
// far as its budget of bytecode goes. That is why the closures for numbers are short, and why these are alike.
import type { Evaluate } from './register';

const UNUSED: ((run: Evaluate) => Evaluate)[] = [
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
  (run) => (agent, context, subject) => run(agent, context, subject),
];

/** Gives a closure that does the same through an entry of its own, or `run` itself once all are taken. */
export function withOwnEntry(run: Evaluate): Evaluate {
  return UNUSED.pop()?.(run) ?? run;
}
