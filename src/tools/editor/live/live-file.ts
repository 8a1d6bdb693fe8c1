// The tree on the canvas beside a running game: who runs it, how the chosen agent's differs, and how the last save went.
import type { Moment } from '../../../debug/recording/moment';
import type { AgentRow, Status, WrittenTree } from '../../../debug/remote/protocol';
import type { TreeView } from '../../../debug/view/tree-view';
import type { RemoteGame } from '../../inspector/live/remote-game';
import { inlineTreeOf } from '../document/inline-trees';
import { textIn } from '../document/task-facts';
import type { TreeDocument } from '../document/tree-document';
import { attempt } from '../files/attempt';
import type { OpenFile, Workspace } from '../files/workspace';
import type { Branch } from './branch';
import { compare, type Comparison, type OpenTree } from './comparison';
import { GameFiles, type Relation } from './game-files';
import { idsAfter, moveBreakpoints } from './moved-breakpoints';
import { SaveOutcome, type Before, type Outcome } from './save-outcome';
import { usesOf, type Use } from './uses';

/** Which tree is on the canvas. `inline` has the keys of the subtree tasks that lead to it from the top of its file. */
export interface Place {
  readonly file: OpenFile;
  readonly inline: readonly string[];
}

/** The chosen agent, laid over the tree on the canvas. */
export interface Scene extends Comparison {
  readonly uses: readonly Use[];
  readonly use: Use | undefined;
}

export class LiveFile {
  /** The id of the task whose breakpoint has paused the game. It follows that task through a save. */
  hitTask: string | undefined;
  private hit: Status['hit'] = null;
  private files: GameFiles;
  private readonly saves = new SaveOutcome();
  /** By a tree's name, the version that its breakpoints are for. */
  private readonly versions = new Map<string, WrittenTree>();
  /** A new session has a new recording. */
  private session: object | undefined;
  private hasBegun = false;
  private askedFor: AgentRow | undefined;
  /** The id of the root of the use that was chosen. */
  private chosenUse: string | undefined;
  private scene: { readonly inputs: readonly unknown[]; readonly value: Scene } | undefined;
  private agents: readonly AgentRow[] = [];
  private readonly removers: (() => void)[];

  constructor(
    readonly game: RemoteGame,
    private readonly workspace: Workspace,
    private readonly now: () => number = () => performance.now(),
  ) {
    this.files = new GameFiles(workspace.folder, []);
    this.removers = [
      // A subtree's file may have been loaded or changed.
      workspace.subscribe(() => (this.scene = undefined)),
      workspace.writes.add((file, writing) => void this.awaitSave(file, writing)),
    ];
  }

  get isConnected(): boolean {
    return this.game.connection.problem === undefined;
  }

  get outcome(): Outcome | undefined {
    return this.isConnected ? this.saves.outcomeIn(this.game.status, this.files, this.now()) : undefined;
  }

  /** The chosen agent's latest tick. */
  get moment(): Moment | undefined {
    const { recording, recorded } = this.game;
    const found = recorded && recording.momentOf(recorded, undefined);
    return found?.view.tasks.length ? found : undefined;
  }

  /** The chosen agent's tasks, with those of its subtrees. */
  get view(): TreeView | undefined {
    return this.moment?.view ?? this.game.view;
  }

  /** `paths` are those of the folder's tree files. */
  setPaths(paths: readonly string[]): void {
    this.files = new GameFiles(this.workspace.folder, paths);
  }

  /** Call it after news from the game, and when another file is shown. It sends what commands that calls for. */
  follow(): void {
    const { game, workspace } = this;
    if (!this.isConnected) return;
    if (this.session !== game.recording) {
      this.session = game.recording;
      this.saves.forget();
      this.versions.clear();
      game.tell('tellOfFiles', {});
    }
    const { written } = game.status;
    if (!written) return;
    const before = this.versions.get(written.name);
    this.versions.set(written.name, written);
    const { hit } = game.status;
    const isNewHit = hit !== this.hit;
    if (isNewHit) [this.hit, this.hitTask] = [hit, hit?.task];
    if (before && before.version !== written.version) {
      const idAfter = idsAfter(before, written);
      moveBreakpoints(game, written.name, idAfter);
      if (!isNewHit) this.hitTask &&= idAfter(this.hitTask);
    }

    const relation = game.selected && this.relationOf(game.selected, workspace.current);
    // The game begins with its first agent. One that runs the file itself is a better start than a variant's.
    const isSettled = this.hasBegun ? relation !== undefined : relation === 'own';
    this.hasBegun = true;
    if (isSettled) return void (this.askedFor = undefined);
    // The agent that has reached a breakpoint stays chosen, even if it runs another file.
    if (hit) return;
    const agents = this.agentsOf(workspace.current);
    const first = agents.find((agent) => this.relationOf(agent, workspace.current) === 'own') ?? agents[0];
    if (first && first !== this.askedFor) game.select((this.askedFor = first));
  }

  /** Those that run the file, a variant of it, or a tree that has it as a subtree. The same array while they stay the same. */
  agentsOf(file: OpenFile): readonly AgentRow[] {
    // A crowd has few kinds of tree.
    const kinds = new Map<string, boolean>();
    const agents = this.game.agents.filter((agent) => {
      const kind = `${agent.source} ${agent.tree}`;
      if (!kinds.has(kind)) kinds.set(kind, this.relationOf(agent, file) !== undefined);
      return kinds.get(kind);
    });
    const isSame = agents.length === this.agents.length && agents.every((agent, at) => agent === this.agents[at]);
    return isSame ? this.agents : (this.agents = agents);
  }

  chooseUse({ root }: Use): void {
    this.chosenUse = root.key;
  }

  /** Undefined unless the chosen agent runs the file. */
  sceneAt(place: Place): Scene | undefined {
    const { selected, status } = this.game;
    const relation = selected && this.relationOf(selected, place.file);
    if (!this.isConnected || !relation || !status.written) return undefined;
    const inputs = [status.written, relation, place.file.document, place.inline.join(), this.chosenUse];
    if (!this.scene?.inputs.every((input, at) => input === inputs[at])) {
      this.scene = { inputs, value: this.makeScene(place, status.written, relation) };
    }
    return this.scene!.value;
  }

  close(): void {
    for (const remove of this.removers) remove();
  }

  private makeScene({ file, inline }: Place, written: WrittenTree, relation: Relation): Scene {
    const uses = usesOf(file.document, written, relation);
    const use = uses.find(({ root }) => root.key === this.chosenUse) ?? uses.at(0);
    let tree = this.openTree(file.document, file.path);
    let root: Branch | undefined = use?.root;
    for (const key of inline) {
      root = compare(tree, root).running.get(key)?.inner?.root;
      tree = this.openTree(inlineTreeOf(tree.document, key)!, file.path);
    }
    return { ...compare(tree, root), uses, use };
  }

  private openTree(document: TreeDocument, path: string): OpenTree {
    const { workspace } = this;
    const inner: OpenTree['inner'] = ({ key, fields }) => {
      if (fields.type !== 'subtree') return undefined;
      const ref = textIn(fields.ref);
      const file = ref ? workspace.file(workspace.pathOf(ref, path)) : undefined;
      // A variant has no tasks until its base has been read.
      if (file) return file.inheritance.problem ? undefined : this.openTree(file.document, file.path);
      const tree = attempt(() => inlineTreeOf(document, key));
      return tree && this.openTree(tree, path);
    };
    return { document, inner };
  }

  private relationOf(agent: AgentRow, { path, document }: OpenFile): Relation | undefined {
    return this.files.relationOf(agent, this.game.status.sources, { path, name: textIn(document.fields.name) });
  }

  private async awaitSave(file: OpenFile, writing: Promise<boolean>): Promise<void> {
    const { selected, status } = this.game;
    const { stamp } = file;
    const runsIt = selected && status.written && this.relationOf(selected, file);
    // Taken now, since the game may tell of the reload before the command answers.
    const before: Before = {
      count: status.reloads.at(-1)?.count ?? 0,
      agent: runsIt ? { key: selected.key, version: status.written!.version } : undefined,
      hasAgents: this.game.agents.some((agent) => this.relationOf(agent, file)),
    };
    const isSaved = await writing.catch(() => false);
    if (isSaved && file.stamp !== stamp && this.isConnected) this.saves.noteSave(file.path, before, this.now());
  }
}
