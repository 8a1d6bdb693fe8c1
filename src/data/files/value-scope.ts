import type { VariableKey } from '../../runtime/blackboard/variable';
import type { TreeDefinition } from '../../runtime/definition/tree-definition';
import type { FileReading } from './file-reading';
import type { JsonObject } from './format';
import type { Place } from './place';
import type { ParamEntry, TaskEntry } from './registry-entries';

/** What reading one value needs from its surroundings. */
export interface ValueScope {
  readonly file: FileReading;
  readonly place: Place;
  /** Absent where a variable makes no sense. */
  readonly variables?: ReadonlyMap<string, VariableKey>;
  /** What the value is for, if that is known. It decides whether an expression can stand there, and what that is given. */
  readonly holder?: { readonly task: TaskEntry; readonly param: ParamEntry } | 'bind';
  readonly readTree: (data: JsonObject, place: Place) => TreeDefinition | undefined;
}
