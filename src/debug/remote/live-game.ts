import { describe } from '../../runtime/common/text';
import { defaultLabel } from '../recording/agent-label';
import type { RecordedTree } from '../recording/recorded-tree';
import { record, type Recorder } from '../recording/recorder';
import { viewOf, type TreeView } from '../view/tree-view';
import type { CoreManager, SpawnedTree } from '../../runtime/manager/core-manager';
import { RUNNER, type BaseTree } from '../../runtime/manager/base-tree';
import { CROWD } from '../../runtime/manager/crowd';
import { CrowdBreakpoints } from './crowd-breakpoints';
import type { ExposeOptions } from './expose-options';
import { PageForcings } from './page-forcings';
import { PageProfile } from './page-profile';
import { Roster } from './roster';
import { Transport } from './transport';

/** How many of the latest trees to be selected are recorded. */
const MOST_RECORDED = 4;

/** All that one page has in a running game: its selection, its recorder, its breakpoints, pause, forcings and profile. */
export class LiveGame {
  selected: BaseTree | undefined = undefined;
  readonly recording: Recorder;
  readonly transport: Transport;
  readonly roster: Roster;
  readonly crowdBreakpoints: CrowdBreakpoints;
  readonly forcings = new PageForcings();
  readonly profile: PageProfile;
  /** The latest is last. */
  private recent = new Set<BaseTree>();
  private readonly labels = new WeakMap<BaseTree, string>();
  /** How many trees had been spawned when the selected one was last seen alive. */
  private spawned = 0;
  private searched: readonly BaseTree[] | undefined = undefined;
  private hasLabelFailed = false;
  private readonly stopListening: () => void;

  constructor(
    private readonly manager: CoreManager,
    private readonly options: ExposeOptions,
    private readonly onChange: () => void,
  ) {
    this.recording = record(manager, { trees: [], label: (tree) => this.labelOf(tree) });
    this.transport = new Transport(manager, onChange);
    this.roster = new Roster(manager, (tree) => this.labelOf(tree));
    this.crowdBreakpoints = new CrowdBreakpoints(manager, this.transport, (tree) => this.select(tree));
    this.profile = new PageProfile(manager);
    const crowd = manager[CROWD];
    this.stopListening = crowd.rewindListeners.add(() => {
      // If the selected tree has vanished, its agent may be back with a tree that is older than it.
      this.spawned = this.selected?.state === 'destroyed' ? 0 : crowd.spawned;
      onChange();
    });
    this.recording.onEntry((entry, recorded) => {
      if (recorded === this.recorded) this.transport.hear(recorded.name, entry);
    });
  }

  get recorded(): RecordedTree | undefined {
    const recorded = this.selected && this.recording.byTree.get(this.selected);
    return recorded && this.recording.recorded.has(recorded) ? recorded : undefined;
  }

  get view(): TreeView | undefined {
    return this.selected && viewOf(this.selected.definition);
  }

  select(tree: BaseTree): void {
    this.followRespawns();
    if (tree === this.selected) return;
    this.selected = tree;
    this.spawned = this.manager[CROWD].spawned;
    this.transport.hit = this.searched = undefined;
    this.recent.delete(tree);
    this.recent.add(tree);
    this.recording.add(tree);
    if (this.recent.size > MOST_RECORDED) this.forget(this.recent.values().next().value!);
    this.onChange();
    this.announce(tree);
  }

  private announce(tree: BaseTree): void {
    // Later, so that the listener can use what mountInspector returns, and cannot throw into the panel.
    queueMicrotask(() => this.selected === tree && this.options.onSelect?.(tree as SpawnedTree));
  }

  /** Selects the first tree when there is one, and the tree that has taken the place of a destroyed one. */
  refresh(): void {
    this.followRespawns();
    const { selected } = this;
    // A destroyed tree is not in the list of agents, so once it is left it cannot be selected again.
    for (const tree of this.recent) if (tree !== selected && tree.state === 'destroyed') this.forget(tree);
    if (selected && selected.state !== 'destroyed') return void (this.spawned = this.manager[CROWD].spawned);
    const { trees } = this.manager;
    if (trees === this.searched) return;
    this.searched = trees;
    const next = selected ? trees.find((tree) => this.replaces(tree, selected)) : trees[0];
    if (next) this.select(next);
  }

  close(): void {
    this.selected = this.searched = undefined;
    this.recent.clear();
    this.stopListening();
    this.recording.detach();
    this.transport.close();
    this.roster.close();
    this.crowdBreakpoints.close();
    this.forcings.releaseAll();
    this.profile.set(false);
  }

  /** After a rewind, a spawn that is played again makes a new tree, which takes the place of the one that vanished. */
  private followRespawns(): void {
    const { recording, selected } = this;
    const successorOf = (tree: BaseTree): BaseTree => recording.treeOf(recording.byTree.get(tree)) ?? tree;
    this.recent = new Set(Array.from(this.recent, successorOf));
    this.selected = selected && successorOf(selected);
    if (this.selected !== selected) this.announce(this.selected!);
  }

  /** `restoreAll` keeps a tree's spawn number, and `restore` or a new `spawn` keeps its agent. */
  private replaces(tree: BaseTree, old: BaseTree): boolean {
    const { serial } = tree[RUNNER];
    const isRespawned = old.agent !== undefined && tree.agent === old.agent && serial >= this.spawned;
    return (serial === old[RUNNER].serial || isRespawned) && tree.name === old.name;
  }

  private forget(tree: BaseTree): void {
    this.recent.delete(tree);
    this.recording.forget(tree);
  }

  private labelOf(tree: BaseTree): string {
    if (!this.labels.has(tree)) this.labels.set(tree, this.askLabel(tree));
    return this.labels.get(tree)!;
  }

  private askLabel(tree: BaseTree): string {
    try {
      const label = (this.options.label ?? defaultLabel)(tree as SpawnedTree);
      if (typeof label === 'string') return label;
      throw new TypeError(`It gave ${describe(label)}, and not a string.`);
    } catch (error) {
      if (!this.hasLabelFailed) console.error('The inspector\'s "label" failed, so the default is used.', error);
      this.hasLabelFailed = true;
      return defaultLabel(tree);
    }
  }
}
