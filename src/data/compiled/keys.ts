import {
  variable as makeVariable,
  type VariableDeclaration,
  type VariableKey,
  type VariableScope,
} from '../../runtime/blackboard/variable';
import { quote } from '../../runtime/common/text';
import { withScope } from '../files/unstated-scope';

/** The key of a file's variable. If it states no scope, it looks out for a global of its name, as a loaded one does. */
export function variable(
  name: string,
  initial: unknown,
  declared: VariableDeclaration & { scope?: VariableScope; entity?: boolean } = {},
): VariableKey {
  return withScope(makeVariable(name, initial, { entity: false, ...declared }), declared.scope);
}

/** In a module of keys alone, it stands for an initial value that holds a function or a tree. */
export function unavailable(name: string): () => never {
  return () => {
    throw new Error(
      `The initial value of ${quote(name)} holds a function or a tree, which a module of keys alone lacks. Use the key from the tree's own module here.`,
    );
  };
}
