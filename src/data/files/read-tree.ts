import { isPlainObject } from '../../runtime/common/plain-data';
import { describe } from '../../runtime/common/text';
import { BuildError } from '../../runtime/definition/build-error';
import { typeProblem } from '../../runtime/definition/param-check';
import { settingProblem } from '../../runtime/definition/settings';
import { TreeDefinition } from '../../runtime/definition/tree-definition';
import { isNestedFormat, NESTED_FORMAT } from '../behavior3/nested-format';
import type { FileReading } from './file-reading';
import { FILE_FIELDS, FORMAT, TREE_FIELDS, VERSION, type JsonObject } from './format';
import { haltAtMistakes } from './mistakes';
import { origins } from './origins';
import type { Place } from './place';
import { readLayout, readTask, type TaskScope } from './read-task';
import { FAULTY, readValue } from './read-value';
import type { ValueScope } from './value-scope';
import { readVariables } from './read-variables';

/** Whether this is a tree file that this version can read. If not, nothing else in it is worth reporting. */
export function checkHeader(data: unknown, file: FileReading): data is JsonObject {
  const header = `"format": "${FORMAT}" and "version": ${VERSION}`;
  if (isPlainObject(data) && typeof data.format === 'string' && data.format !== FORMAT && (data.root ?? data.extends)) {
    file.report(
      data,
      'format',
      `This is not a ticktree file: "format" must be "${FORMAT}", not ${describe(data.format)}.`,
    );
    return false;
  }
  if (!isPlainObject(data) || data.format !== FORMAT) {
    const message = isNestedFormat(data)
      ? NESTED_FORMAT
      : `This is not a ticktree file, which is an object with ${header}. For other formats, use importMdsl or importBehavior3.`;
    file.report(isPlainObject(data) ? data : undefined, undefined, message);
    return false;
  }
  const { version } = data;
  if (version === VERSION) return true;
  const message =
    Number.isInteger(version) && (version as number) > VERSION
      ? `This file has version ${version} of the format, and this ticktree reads up to version ${VERSION}. Update ticktree.`
      : `"version" must be ${VERSION}, not ${describe(version)}.`;
  file.report(data, version === undefined ? undefined : 'version', message);
  return false;
}

/** The definition is of use only if nothing was reported. */
export function readFile(data: JsonObject, file: FileReading): TreeDefinition | undefined {
  const problem = data.$schema === undefined ? undefined : typeProblem('$schema', 'string', data.$schema);
  if (problem) file.report(data, '$schema', problem);
  const definition = readTree(data, file);
  if (definition) origins.set(definition, { registry: file.load.registry, schema: data.$schema as string | undefined });
  return definition;
}

function readTree(data: JsonObject, file: FileReading, outer?: Place): TreeDefinition | undefined {
  const name = typeof data.name === 'string' ? data.name : 'tree';
  const place = outer ?? { name, depth: 0 };
  file.checkFields(data, outer ? TREE_FIELDS : FILE_FIELDS, place);
  if (typeof data.name !== 'string') file.name(data, 'name', place);
  const values: ValueScope = { file, place, readTree: (inner, at) => readTree(inner, file, at) };
  const settings = readSettings(data, values);
  const variables = readVariables(data, values);
  const layout = readLayout(data, values);
  if (data.root === undefined) return file.report(data, undefined, '"root" is missing. Give the tree a task.', place);

  const scope: TaskScope = { ...values, variables, written: new Map() };
  const root = readTask(data, 'root', scope);
  const spec = { name, settings, variables: Array.from(variables.values()), root, ...(layout && { layout }) };
  try {
    const definition = TreeDefinition.from(spec);
    return haltAtMistakes(scope) ? TreeDefinition.from(spec) : definition;
  } catch (error) {
    if (!(error instanceof BuildError)) throw error;
    for (const { message, task } of error.problems) {
      const at = (task && scope.written.get(task)) ?? { data, place };
      file.report(at.data, undefined, message, at.place);
    }
    return undefined;
  }
}

function readSettings(data: JsonObject, scope: ValueScope): JsonObject {
  const { file, place } = scope;
  const written = file.object(data, 'settings', place) ?? {};
  const settings: JsonObject = {};
  for (const name of Object.keys(written)) {
    const value = readValue(written[name], scope);
    if (value === FAULTY) continue;
    const problem = settingProblem(name, value);
    if (problem) file.report(written, name, problem, place);
    else settings[name] = value;
  }
  return settings;
}
