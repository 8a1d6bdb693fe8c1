import type { Slot } from '../../../data/expressions/check';
import type { ParamType } from '../../../runtime/definition/param';
import type { Form } from './values';

/** Which controls a value gets. */
export interface Shape {
  /** The ways to give the value. The first is shown while there is neither a value nor a default. */
  readonly forms: readonly Form[];
  readonly type?: ParamType;
  readonly choices?: readonly unknown[];
  /** The ends of a number's range. With both, the number also gets a slider. */
  readonly min?: number;
  readonly max?: number;
  /** What a variable must hold to fit, if that is known. Anything fits if this is left out. */
  readonly holds?: readonly Form[];
  /** Of a list's items. */
  readonly item?: Shape;
  /** For a list that has exactly these items. */
  readonly itemLabels?: readonly string[];
  /** Text that is emptied stays, as `""`. */
  readonly keepsEmptyText?: boolean;
  /** Of an object that has a row for each member. */
  readonly fields?: Readonly<Record<string, Field>>;
  /** What this place gives an expression, and wants from it. */
  readonly asks?: Slot;
  /** The value is a response curve, and is drawn. */
  readonly isCurve?: boolean;
}

interface Field {
  readonly shape: Shape;
  readonly fallback?: unknown;
  readonly placeholder?: string;
  readonly isRequired?: boolean;
  readonly hint?: string;
}
