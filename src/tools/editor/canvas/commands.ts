// One table gives the keys, the context menu and the sheet of keys, so that they cannot disagree.
import { extractRefusalOf } from '../document/branches';
import { roomIn, spotAfter, spotAtStep, spotNear, type Step } from '../document/spots';
import { kindOf } from '../document/task-facts';
import type { DocumentTask } from '../document/tree-document';
import { deleteTask, moveTask, toggleDisabled, unwrapTask } from './actions';
import { copySelection, duplicateSelection, pasteText, readClipboard } from './clipboard';
import type { Editing } from './editing';
import { deleteGroup, isGroupDisabled, selectedBranches, stepGroup, toggleGroupDisabled } from './group-actions';

export interface Command {
  readonly label: string;
  /** As `chordOf` writes them. The first is the one shown. */
  readonly keys: readonly string[];
  /** The action, or nothing if the command does not apply now. */
  readonly bind: (editing: Editing) => (() => void) | undefined;
  /** Its label while it would switch back. */
  readonly undoLabel?: (editing: Editing, task: DocumentTask) => string | false;
  /** The browser or the graph acts on the key itself. */
  readonly isKeyTaken?: boolean;
}

type OnTask<Result> = (editing: Editing, task: DocumentTask) => Result;

function onTask(label: string, keys: string[], run: OnTask<void>, applies: OnTask<boolean> = () => true): Command {
  const bind: Command['bind'] = (editing) => {
    const [task, another] = selectedBranches(editing);
    return task && !another && applies(editing, task) ? () => run(editing, task) : undefined;
  };
  return { label, keys, bind };
}

/** Lets a command act on several selected branches too. Any other applies only while one is selected. */
function orGroup(command: Command, run: (editing: Editing) => void): Command {
  return {
    ...command,
    bind: (editing) => (selectedBranches(editing).length > 1 ? () => run(editing) : command.bind(editing)),
  };
}

function step(label: string, key: string, way: Step): Command {
  const spotOf: OnTask<ReturnType<typeof spotAtStep>> = ({ document, palette }, task) =>
    spotAtStep(document, palette, task.key, way);
  const command = onTask(
    label,
    [key],
    (editing, task) => moveTask(editing, task, spotOf(editing, task)!),
    (editing, task) =>
      spotOf(editing, task) !== undefined && (way !== 'out' || !editing.document.root!.children.includes(task)),
  );
  return orGroup(command, (editing) => stepGroup(editing, way));
}

const isParent: OnTask<boolean> = (_, task) => task.children.length > 0;
const isBelowRoot: OnTask<boolean> = ({ document }, task) => task !== document.root;

const cut: OnTask<void> = (editing, task) => {
  copySelection(editing);
  deleteTask(editing, task, 'Cut');
};
const cutGroup = (editing: Editing): void => {
  copySelection(editing);
  deleteGroup(editing, 'Cut');
};
const toggleFold: OnTask<void> = ({ folded, fold }, { key }) =>
  fold(new Set(folded.has(key) ? [...folded].filter((other) => other !== key) : [...folded, key]));
const extract: OnTask<void> = (editing, { key }) => {
  const refusal = extractRefusalOf(editing.document, editing.palette, key);
  if (refusal) editing.say(refusal);
  else editing.extract(key);
};

const ADD: Command = {
  label: 'Add a task…',
  keys: ['A', 'Insert'],
  bind: (editing) => () => editing.ask(spotNear(editing.document, editing.palette, editing.selected)),
};

/** In the groups of the menu. */
export const COMMANDS: readonly (readonly Command[])[] = [
  [
    onTask(
      'Open the subtree',
      ['Enter'],
      ({ enter }, { key }) => enter(key),
      ({ palette }, task) => kindOf(task, palette) === 'subtree',
    ),
    ADD,
    onTask(
      'Add a task after it…',
      ['Shift+A'],
      ({ document, palette, ask }, { key }) => ask(spotAfter(document, palette, key)),
      isBelowRoot,
    ),
    onTask(
      'Guard a new task…',
      ['G'],
      ({ ask }, { key }) => ask({ at: 'inside', key }),
      ({ palette }, task) => kindOf(task, palette) === 'conditional' && roomIn(task, palette) > 0,
    ),
    orGroup(
      onTask('Wrap in…', ['W'], ({ ask }, { key }) => ask({ at: 'around', key })),
      ({ ask, selected }) => ask({ at: 'around', key: selected! }),
    ),
    onTask('Delete, keeping children', ['Shift+W'], unwrapTask, isParent),
    onTask('Change its type…', ['T'], ({ ask }, { key }) => ask({ at: 'instead', key })),
    onTask('Rename', ['F2'], ({ select, rename }, { key }) => {
      select(key);
      rename();
    }),
  ],
  [
    step('Move earlier', 'Alt+ArrowUp', 'earlier'),
    step('Move later', 'Alt+ArrowDown', 'later'),
    step('Move out of its parent', 'Alt+ArrowLeft', 'out'),
    step('Move into its neighbour', 'Alt+ArrowRight', 'in'),
  ],
  [
    orGroup(onTask('Cut', ['Ctrl+X'], cut), cutGroup),
    orGroup(onTask('Copy', ['Ctrl+C'], copySelection), copySelection),
    {
      label: 'Paste',
      keys: ['Ctrl+V'],
      isKeyTaken: true,
      bind: (editing) => () => void readClipboard().then((text) => pasteText(editing, text)),
    },
    orGroup(onTask('Duplicate', ['Ctrl+D'], duplicateSelection, isBelowRoot), duplicateSelection),
    onTask('Extract to a file…', ['E'], extract),
  ],
  [
    {
      ...onTask('Fold', ['Space'], toggleFold, isParent),
      isKeyTaken: true,
      undoLabel: ({ folded }, { key }) => folded.has(key) && 'Unfold',
    },
    {
      ...orGroup(onTask('Disable', ['D'], toggleDisabled), toggleGroupDisabled),
      undoLabel: (editing) => isGroupDisabled(editing) && 'Enable',
    },
    orGroup(onTask('Delete', ['Delete', 'Backspace'], deleteTask), deleteGroup),
  ],
];
