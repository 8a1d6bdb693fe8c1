import { messageOf, quote } from '../../runtime/common/text';
import type { ParamField } from '../../runtime/definition/param';
import { typeOfParam } from '../../runtime/definition/param-check';
import { factsOf, type TaskClass, registerType } from '../../runtime/definition/task-class';
import { CallAction, CallCondition } from './call';
import { numberOf } from './fields';
import type { Node, Translation } from './node';

/** A leaf that calls `run`, or else the agent's method. */
export function asCall({ name, properties }: Node, category: string | undefined, run?: unknown): Translation {
  const options = { method: name, properties: Object.keys(properties).length > 0 ? properties : undefined, run };
  return category === 'condition'
    ? { kind: 'conditional', taskClass: CallCondition, options }
    : { kind: 'action', taskClass: CallAction, options };
}

/** Each property sets the param of its name. A param called `properties` gets them all. */
export function asClass(node: Node, taskClass: TaskClass): Translation | undefined {
  let facts;
  try {
    facts = factsOf(taskClass);
  } catch (error) {
    return node.report(`The constructor of ${quote(node.name)} threw: ${messageOf(error)}`);
  }
  registerType(taskClass, node.name);
  const { kind, params } = facts;
  const options: Record<string, unknown> = {};
  for (const [name, field] of params) {
    if (Object.hasOwn(node.properties, name)) options[name] = convert(node.properties[name], field);
  }
  if (params.has('properties')) options.properties = node.properties;
  else node.warnOfUnused(Array.from(params.keys()));
  return { kind: kind === 'conditional' && node.links.length > 0 ? 'guard' : kind, taskClass, options };
}

/** The editor's forms give text, so the param's type says what was meant. A blank leaves the default. */
function convert(value: unknown, field: ParamField): unknown {
  const type = typeOfParam(field);
  const isBlank = value === '' || value === null;
  if (type === 'number' || type === 'seconds' || type === 'count')
    return isBlank ? undefined : (numberOf(value) ?? value);
  if (type === 'string') return typeof value === 'number' ? String(value) : (value ?? undefined);
  if (type !== 'boolean') return value;
  if (isBlank) return undefined;
  const word = typeof value === 'string' && value.trim().toLowerCase();
  return word === 'true' || word === 'false' ? word === 'true' : value;
}
