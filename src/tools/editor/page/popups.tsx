import type { VNode } from 'preact';
import { pathFrom } from '../../../data/files/references';
import { addItem, suits } from '../canvas/actions';
import type { Editing, Point, Purpose } from '../canvas/editing';
import { groupName, isInGroup } from '../canvas/group-actions';
import { entriesFor, Menu } from '../canvas/menu';
import { Popup } from '../canvas/popup';
import { extract } from '../document/branches';
import { refTo } from '../document/refs';
import { lineOf } from '../document/shape-edits';
import { describeSpot, quotedName } from '../document/spots';
import { nameOf } from '../document/task-facts';
import { documentOf } from '../document/tree-document';
import { endingLike, withoutEnding } from '../files/file-names';
import type { Workspace } from '../files/workspace';
import type { Item } from '../palette/items';
import { QuickAdd } from '../palette/quick-add';
import { FileForm } from './file-form';
import { KeysSheet } from './keys-sheet';
import type { Trail } from './use-trail';

/** What is open over the page. */
export type Opened =
  | { readonly what: 'menu' | 'files'; readonly at: Point }
  | { readonly what: 'search'; readonly at: Point; readonly purpose: Purpose }
  | { readonly what: 'extract'; readonly key: string }
  | { readonly what: 'keys' | 'newFile' | 'newVariant' };

interface PopupsProps {
  opened: Opened;
  editing: Editing;
  workspace: Workspace;
  trail: Trail;
  items: readonly Item[];
  paths: readonly string[];
  onOpen: (opened: Opened | undefined) => void;
  onError: (error: unknown) => void;
}

export function Popups(props: PopupsProps): VNode | null {
  const { opened, onOpen } = props;
  const [label, content] = contentOf(props) ?? [];
  if (!label) return null;
  return (
    <Popup
      key={opened.what}
      label={label}
      at={'at' in opened ? opened.at : undefined}
      onClose={() => onOpen(undefined)}
    >
      {content}
    </Popup>
  );
}

function contentOf(props: PopupsProps): [label: string, content: VNode] | undefined {
  const { opened, editing, workspace, trail, items, paths, onOpen, onError } = props;
  const onClose = (): void => onOpen(undefined);
  const ending = endingLike(editing.file);
  switch (opened.what) {
    case 'keys':
      return ['Keys', <KeysSheet onClose={onClose} />];
    case 'menu':
      return ['Commands', <Menu groups={entriesFor(editing)} onClose={onClose} />];
    case 'files': {
      const files = paths.map((path) => ({
        label: path,
        hint: workspace.file(path)?.isDirty ? 'unsaved' : undefined,
        run: () => void trail.open(path).catch(onError),
      }));
      const create = { label: 'New file…', run: () => onOpen({ what: 'newFile' }) };
      const vary = { label: 'New variant of this file…', run: () => onOpen({ what: 'newVariant' }) };
      return [
        'Files',
        <Menu groups={[files, workspace.document.root ? [create, vary] : [create]]} onClose={onClose} />,
      ];
    }
    case 'newFile': {
      const onSubmit = async (path: string): Promise<void> => trail.open((await workspace.create(path)).path);
      return [
        'New file',
        <FileForm title="New file" verb="Create" suggestion={`untitled${ending}`} {...{ onSubmit, onClose }}>
          Its path is from the folder that the editor was started on.
        </FileForm>,
      ];
    }
    case 'newVariant': {
      const base = editing.file;
      const onSubmit = async (path: string): Promise<void> => {
        const variant = documentOf({ extends: refTo(base, pathFrom(undefined, path)) });
        await trail.open((await workspace.create(path, variant)).path);
      };
      const suggestion = `${withoutEnding(base)}-variant${ending}`;
      return [
        'New variant',
        <FileForm title="New variant" verb="Create" {...{ suggestion, onSubmit, onClose }}>
          It has the tasks, variables and settings of {base}, and follows that file in all that you do not change.
        </FileForm>,
      ];
    }
    case 'search': {
      const { purpose } = opened;
      const title = titleOf(editing, purpose);
      const onPick = (item: Item): void => {
        onClose();
        addItem(editing, item, purpose);
      };
      return [
        title,
        <QuickAdd title={title} items={items.filter((item) => suits(editing, item, purpose))} onPick={onPick} />,
      ];
    }
    case 'extract': {
      const { document, file } = editing;
      const task = lineOf(document, opened.key).at(-1);
      if (!task) return undefined;
      const stem =
        nameOf(task)
          .toLowerCase()
          .match(/[\p{L}\p{N}]+/gu)
          ?.join('-')
          .slice(0, 40) ?? 'subtree';
      const onSubmit = async (path: string): Promise<void> => {
        const extraction = extract(document, task.key, file, pathFrom(undefined, path));
        await workspace.create(path, documentOf(extraction.data));
        if (trail.document !== document) throw new Error('The tree changed meanwhile. Try again.');
        editing.change(extraction.document, `Extract ${quotedName(task)}`, extraction.subtree.key);
      };
      const title = `Extract ${quotedName(task)}`;
      return [
        title,
        <FileForm title={title} verb="Extract" suggestion={pathFrom(file, stem + ending)} {...{ onSubmit, onClose }}>
          The branch and its variables go to a new file, which is written when you save. A subtree task takes its place.
        </FileForm>,
      ];
    }
  }
}

function titleOf(editing: Editing, purpose: Purpose): string {
  const { document } = editing;
  if (purpose.at === 'around' && isInGroup(editing, purpose.key)) return `Wrap ${groupName(editing)} in`;
  if (purpose.at !== 'around' && purpose.at !== 'instead') return `Add a task ${describeSpot(document, purpose)}`;
  const task = lineOf(document, purpose.key).at(-1);
  const name = task ? quotedName(task) : 'the task';
  return purpose.at === 'around' ? `Wrap ${name} in` : `Change ${name} to`;
}
