import type { TaskRegistry } from '../../../data';
import type { KnownGlobals } from '../../../data/files/file-reading';
import { FORMAT, VERSION } from '../../../data/files/format';
import { LoadError, type Problem } from '../../../data/input/load-error';
import { openTree } from '../../../data/open-tree';
import { viewOf } from '../../../debug/view/tree-view';
import { isSurelyWrong, warningsOf } from '../../../debug/warnings/find-warnings';
import type { TreeDefinition } from '../../../runtime/definition/tree-definition';
import { dataOf, documentOf, mapTasks, tasksOf, type TreeDocument } from '../../editor/document/tree-document';
import type { CheckRequest, FileData, Finding } from '../../editor/protocol';
import { Placer } from './placer';

/** Standing in for one task can fault another that refers to it. */
const MOST_REPAIRS = 3;

/** What `ticktree check` would say if everything were saved, and the likely mistakes of an unfinished tree too. */
export async function findingsOf(
  { path, data, unsaved, asSubtree }: CheckRequest,
  registry: TaskRegistry,
  read: (path: string) => Promise<Uint8Array | undefined>,
  globals?: KnownGlobals,
): Promise<Finding[]> {
  async function load(document: TreeDocument): Promise<{ definition?: TreeDefinition; findings: Finding[] }> {
    const placer = new Placer(path, dataOf(document));
    const warnings: Problem[] = [];
    let errors: readonly Problem[] = [];
    let definition;
    try {
      ({ definition } = await openTree(placer.text, {
        file: path,
        registry,
        globals,
        onWarning: (warning) => warnings.push(warning),
        resolve(_ref, from, referred) {
          placer.noteReference(from, referred);
          return Object.hasOwn(unsaved, referred) ? JSON.stringify(unsaved[referred]) : read(referred);
        },
      }));
    } catch (error) {
      if (!(error instanceof LoadError)) throw error;
      errors = error.problems;
    }
    errors = errors.concat(warnings.filter(({ severity }) => severity));
    const doubts = warnings.filter(({ severity }) => !severity);
    return { definition, findings: [...placer.place('error', errors), ...placer.place('warning', doubts)] };
  }

  let document = documentOf(data);
  let loaded = await load(document);
  const { findings } = loaded;
  for (let round = 0; !loaded.definition && document.root && round < MOST_REPAIRS; round++) {
    loaded = await load((document = repaired(document, loaded.findings, registry)));
  }
  const all = [...findings, ...(loaded.definition ? mistakesOf(loaded.definition, asSubtree) : [])];
  return ['error', 'warning'].flatMap((level) => all.filter(({ severity }) => severity === level));
}

/** Each faulty task becomes one of an unknown type, of which the warnings assume nothing. Every task keeps its place. */
function repaired(document: TreeDocument, findings: readonly Finding[], registry: TaskRegistry): TreeDocument {
  const tasks = tasksOf(document);
  const errors = findings.filter(({ severity }) => severity === 'error');
  const faulty = new Set(errors.map(({ task }) => task !== undefined && tasks[task].key));
  const { root } = mapTasks(document, (task) => {
    if (!faulty.has(task.key)) return task;
    const { type, name, disabled } = task.fields;
    const stated = task.fields.kind ?? registry.task(String(type))?.kind;
    // An empty parent may yet get a condition, so no abort type above it is called useless.
    const leaf = stated === 'action' ? 'action' : 'conditional';
    const kind = task.children.length > 0 ? 'composite' : leaf;
    const shown = [name, type].find((text) => typeof text === 'string');
    return { ...task, fields: { type: '(unfinished)', kind, name: shown, disabled: disabled === true } };
  });
  const declared = Object.entries((document.fields.variables ?? {}) as FileData).filter(([name]) => name !== '');
  const variables = declared.map(([name, entry]) => [name, errors.some((one) => one.variable === name) ? {} : entry]);
  return { root, fields: { format: FORMAT, version: VERSION, name: 'tree', variables: Object.fromEntries(variables) } };
}

function mistakesOf(definition: TreeDefinition, asSubtree: boolean): Finding[] {
  const places = new Map<string, { task: number; inner?: string }>();
  let task = -1;
  for (const { id, name, parent } of definition.tasks) {
    const isInner = parent && (parent.kind === 'subtree' || places.get(parent.id)!.inner !== undefined);
    places.set(id, isInner ? { task, inner: name } : { task: ++task });
  }
  return warningsOf(viewOf(definition), { asSubtree }).map(({ id, code, message }) => {
    const { task, inner } = places.get(id)!;
    const severity = isSurelyWrong(code) ? 'error' : 'warning';
    return { severity, task, text: inner === undefined ? message : `In the subtree, ${inner}: ${message}` };
  });
}
