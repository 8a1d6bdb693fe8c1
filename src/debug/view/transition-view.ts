import { isRecord } from '../../runtime/common/plain-data';
import { printable } from '../../runtime/common/text';

/** One transition of a state machine. A state is given by its place among the machine's children, or -1 if it is unknown. */
export interface TransitionView {
  /** Left out for a transition from any state. */
  readonly from?: readonly number[];
  readonly to: number;
  /** Each trigger is a short text: a constant reads as in source code, and a variable starts with `$`. */
  readonly on?: string;
  readonly where?: string;
  readonly when?: string;
  readonly after?: string;
  readonly result?: string;
}

/** Reads a machine's `transitions`, which in the editor may be malformed. `show` puts a value in words. */
export function transitionViewsOf(
  transitions: unknown,
  names: readonly unknown[],
  show: (value: unknown) => string,
): TransitionView[] {
  return (Array.isArray(transitions) ? transitions : []).map((transition: unknown) => {
    const { from, to, on, where, when, after, result } = isRecord(transition)
      ? transition
      : ({} as Record<string, unknown>);
    const test = Array.isArray(when) && `${show(when[0])} ${show(when[1]).replaceAll('"', '')} ${show(when[2])}`;
    return {
      ...(from !== undefined && { from: [from].flat().map((name) => names.indexOf(name)) }),
      to: names.indexOf(to),
      ...(on !== undefined && { on: show(on) }),
      ...(where !== undefined && { where: show(where) }),
      ...(when !== undefined && { when: test || show(when) }),
      ...(after !== undefined && { after: show(after) }),
      ...(result !== undefined && { result: show(result).replaceAll('"', '') }),
    };
  });
}

/** Whether it is taken only when its state ends. */
export function needsEnd({ on, when, after, result }: TransitionView): boolean {
  return result !== undefined || (on ?? when ?? after) === undefined;
}

/** Whether it can be taken in the state at that place. */
export function leadsFrom(transition: TransitionView, place: number): boolean {
  return transition.from?.includes(place) ?? (transition.to !== place || needsEnd(transition));
}

/** Such as `on "hit" when $health < 30`. */
export function triggerWords({ on, where, when, after, result }: TransitionView): string {
  const words = [
    result && `on ${result}`,
    on && `on ${on}`,
    where && `where ${where}`,
    after && `after ${after}${after.startsWith('$') ? '' : ' s'}`,
    when && `when ${when}`,
  ];
  return printable(words.filter(Boolean).join(' ')) || 'at its end';
}
