import type { ParamType } from '../../../runtime/definition/param';
import type { Form } from './values';

/** Which controls a value gets. */
export interface Shape {
  /** The ways to give the value. The first is shown while there is neither a value nor a default. */
  readonly forms: readonly Form[];
  readonly type?: ParamType;
  readonly choices?: readonly unknown[];
  /** What a variable must start as to fit, unless it starts unset. Anything fits if this is left out. */
  readonly holds?: readonly Form[];
  /** Of a list's items. */
  readonly item?: Shape;
  /** For a list that has exactly these items. */
  readonly itemLabels?: readonly string[];
  /** Text that is emptied stays, as `""`. */
  readonly keepsEmptyText?: boolean;
  /** Of an object that has a row for each member. */
  readonly fields?: Readonly<Record<string, Field>>;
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
