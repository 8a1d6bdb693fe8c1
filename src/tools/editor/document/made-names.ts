// The palette and the MDSL importer name a task after its params. Such a name follows them, and one that was typed does not.
import { isPlainObject } from '../../../runtime/common/plain-data';
import { nameOf } from '../../../data/mdsl/node-name';
import { isNodeType } from '../../../data/mdsl/syntax';
import { nameIn } from './json';
import { objectIn, textIn } from './task-facts';
import type { DocumentTask } from './tree-document';

type Fields = DocumentTask['fields'];

export function hasMadeName(fields: Fields): boolean {
  return fields.name !== undefined && fields.name === madeName(fields);
}

/** The name that the task would be given, if any. */
export function madeName(fields: Fields): string | undefined {
  const type = /^mdsl\.(.*)/.exec(textIn(fields.type) ?? '')?.[1];
  if (!isNodeType(type)) return nameIn(objectIn(fields.params).run, '$fn');
  const params = objectIn(unmarked(fields.params));
  try {
    return nameOf({ type, fields: type === 'branch' ? { ref: params.root } : params }) || type;
  } catch {
    // A param is half typed, or of the wrong sort.
    return type;
  }
}

/** Takes off a file's escapes. A variable is not named, since it may be renamed. */
function unmarked(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(unmarked);
  if (!isPlainObject(value)) return value;
  if (nameIn(value, '$var') !== undefined) return 'variable';
  if (nameIn(value, '$expr') !== undefined) return 'expression';
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key.replace(/^\$\$/, '$'), unmarked(part)]));
}
