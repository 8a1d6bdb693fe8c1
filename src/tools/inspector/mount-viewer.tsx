import type { RecordedTree } from '../../debug/recording/recorded-tree';
import type { Recording } from '../../debug/recording/recording';
import type { TreeView } from '../../debug/view/tree-view';
import { mountIsland } from '../ui/mount';
import type { Theme } from '../ui/theme';
import css from './inspector.css?inline';
import { joinLoads } from './join-loads';
import { Page } from './page';
import type { Source } from './source';

export interface ViewerOptions {
  /** Such as the file's name. */
  title?: string;
  docsUrl?: string;
  theme?: Theme;
}

/** Shows the inspector's page, read-only, for a recording or a bare tree. Returns the function that removes it. */
export function mountViewer(
  element: Element,
  subject: { recording: Recording } | { view: TreeView },
  options: ViewerOptions = {},
): () => void {
  const island = mountIsland(element, css);
  const recording = 'recording' in subject ? joinLoads(subject.recording) : undefined;
  const agents = recording?.trees ?? [];
  const show = (selected: RecordedTree | undefined): void => {
    const source: Source<RecordedTree> = {
      agents,
      selected,
      recording,
      recorded: selected,
      view: 'view' in subject ? subject.view : selected?.history.now.view,
      select: show,
      describe: ({ serial, label, name, history }) => ({ serial, label, tree: name, state: history.now.state }),
    };
    island.draw(<Page source={source} {...options} />);
  };
  show(recording?.selected ?? agents[0]);
  return island.remove;
}
