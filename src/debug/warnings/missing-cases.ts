import { isVariable } from '../../runtime/blackboard/variable';
import { isObject } from '../../runtime/common/plain-data';
import { quote, suggest } from '../../runtime/common/text';
import { clip, showValue } from '../view/shown-value';
import { definitionOf, type TreeView } from '../view/tree-view';
import { builtInType } from './shape';

/** A message for each case of a switch that names none of its children. */
export function missingCases(view: TreeView, index: number): string[] {
  const task = view.tasks[index];
  const cases = builtInType(task) === 'switch' && definitionOf(view)?.tasks[index].spec.options.cases;
  if (!isObject(cases) || isVariable(cases)) return [];
  const names = new Set(task.children.map((child) => view.tasks[child].name));
  const byValue = new Map<string, unknown>(Object.entries(cases));
  // A numeric enum also gives each number by its name, and those entries are not cases.
  const listed = Array.from(byValue).filter(
    ([, name]) => name !== null && name !== undefined && !(typeof name === 'number' && byValue.get(String(name))),
  );
  const hasDefault = names.has('default');
  // An enum lists all its members, also those that are meant to go to the default.
  const isEnum = Array.from(byValue.values()).some((name) => typeof name === 'number' && byValue.has(String(name)));
  if (isEnum && hasDefault && Array.from(names).every((name) => name === 'default' || byValue.has(name))) return [];
  const outcome = hasDefault ? 'runs "default"' : 'fails';
  return listed.flatMap(([value, name]) =>
    names.has(name as string)
      ? []
      : `The case ${quote(clip(value))} names ${showValue(name)}, but there is no such child, so the switch ${outcome}.` +
        suggest(typeof name === 'string' ? name : '', names),
  );
}
