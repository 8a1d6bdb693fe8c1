import { describe } from '../../runtime/common/text';
import { defaultLabel } from '../recording/agent-label';
import type { RecordedTree } from '../recording/recorded-tree';
import { record, type Recorder } from '../recording/recorder';
import { viewOf, type TreeView } from '../view/tree-view';
import type { CoreManager, SpawnedTree } from '../../runtime/manager/core-manager';
import type { BaseTree } from '../../runtime/manager/base-tree';
import { CROWD } from '../../runtime/manager/crowd';
import { CrowdBreakpoints } from './crowd-breakpoints';
import type { ExposeOptions } from './expose-options';
import { PageForcings } from './page-forcings';
import { PageProfile } from './page-profile';
import { Roster } from './roster';
import { followSuccessors } from './successors';
import { Transport } from './transport';

/** How many of the latest trees to be selected are recorded. */
const MOST_RECORDED = 4;

/** All that one page has in a running game: its selection, its recorder, its breakpoints, pause, forcings and profile. */
export class LiveGame {
  selected: BaseTree | undefined = undefined;
  /** The page is an editor, which wants to know the files behind the definitions. */
  tellsOfFiles = false;
  readonly recording: Recorder;
  readonly transport: Transport;
  readonly roster: Roster;
  readonly crowdBreakpoints: CrowdBreakpoints;
  readonly forcings = new PageForcings();
  readonly profile: PageProfile;
  /** The latest is last. A destroyed one stays until its room is needed, since a load may bring its agent back. */
  private recent = new Set<BaseTree>();
  private readonly labels = new WeakMap<BaseTree, string>();
  private hasLabelFailed = false;
  private readonly removers: (() => void)[];

  constructor(
    private readonly manager: CoreManager,
    private readonly options: ExposeOptions,
    private readonly onChange: () => void,
  ) {
    this.recording = record(manager, { trees: [], gizmos: true, label: (tree) => this.labelOf(tree) });
    this.transport = new Transport(manager, onChange);
    this.roster = new Roster(manager, (tree) => this.labelOf(tree));
    this.crowdBreakpoints = new CrowdBreakpoints(manager, this.transport, (tree) => this.select(tree));
    this.profile = new PageProfile(manager);
    this.removers = [
      manager[CROWD].rewindListeners.add(() => {
        this.forcings.followRewind();
        onChange();
      }),
      followSuccessors(manager, {
        followed: () => Array.from(new Set(Array.from(this.recent).concat(Array.from(this.forcings.trees)))),
        labelOf: (tree) => this.labelOf(tree),
        handOver: (old, next) => this.handOver(old, next),
      }),
    ];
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
    this.transport.hit = undefined;
    this.recent.delete(tree);
    this.recent.add(tree);
    this.recording.add(tree);
    if (this.recent.size > MOST_RECORDED) {
      const recent = Array.from(this.recent);
      this.forget(recent.find((other) => other !== tree && other.state === 'destroyed') ?? recent[0]);
    }
    this.onChange();
    this.announce(tree);
  }

  private announce(tree: BaseTree): void {
    // Later, so that the listener can use what mountInspector returns, and cannot throw into the panel.
    queueMicrotask(() => this.selected === tree && this.options.onSelect?.(tree as SpawnedTree));
  }

  /** Selects the first tree when there is one. */
  refresh(): void {
    this.followRespawns();
    if (!this.selected && this.manager.treeCount > 0) this.select(this.manager.trees[0]);
  }

  close(): void {
    this.selected = undefined;
    this.recent.clear();
    for (const remove of this.removers) remove();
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

  /** The agent's history, its forcings and the selection go on in its new tree. */
  private handOver(old: BaseTree, next: BaseTree): void {
    if (this.recent.has(old)) this.recording.continueIn(old, next);
    this.recent = new Set(Array.from(this.recent, (tree) => (tree === old ? next : tree)));
    this.forcings.handOver(old, next);
    if (this.selected !== old) return;
    this.selected = next;
    this.transport.hit = undefined;
    this.onChange();
    this.announce(next);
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
