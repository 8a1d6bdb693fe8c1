import type { RecordedTree } from '../../../debug/recording/recorded-tree';
import type { Recording } from '../../../debug/recording/recording';
import type { ArgsOf, CommandName } from '../../../debug/remote/commands';
import type { AgentRow, Status, Update } from '../../../debug/remote/protocol';
import type { TreeView } from '../../../debug/view/tree-view';
import { toText } from '../../../debug/view/typed-value';
import { messageOf } from '../../../runtime/common/text';
import type { Source } from '../source';
import { AgentMirror } from './agent-mirror';
import { Connection } from './connection';
import { rowOf, type LiveTree } from './live-tree';
import { Probes } from './probes';
import { RecordingMirror } from './recording-mirror';
import { RemoteTransport } from './remote-transport';
import type { Transport } from './transport';

const NO_STATUS: Status = {
  readOnly: false,
  isPaused: false,
  hit: null,
  breakpoints: [],
  inAnyAgent: [],
  forced: [],
  othersForced: 0,
  profile: null,
  selected: null,
  variables: [],
  sources: [],
  reloads: [],
  written: null,
};

/** A running game as the page sees it, which is only through messages, even when both are in one thread. */
export class RemoteGame implements Source<AgentRow> {
  readonly connection: Connection;
  private readonly probing = new Probes(this);
  private reported = NO_STATUS;
  /** What the commands on their way will make of the status, so that controls need not wait for the game. */
  private expected: Partial<Status> = {};
  /** The id of the latest request that was not a poll. */
  private commanded = 0;
  /** Why the latest command failed. */
  private failure: string | undefined = undefined;
  private roster = new AgentMirror();
  private mirror = new RecordingMirror();
  private readonly controls = new RemoteTransport(this);

  constructor(
    post: (message: string) => void,
    private readonly onChange: () => void,
  ) {
    this.connection = new Connection(post, {
      wantedSerial: () => this.selected?.serial,
      onUpdate: (update) => this.apply(update),
      onChange,
    });
  }

  get status(): Status {
    return { ...this.reported, ...this.expected };
  }

  /** What the page should say at its top. */
  get notice(): string | undefined {
    return this.connection.problem ?? this.failure;
  }

  get agents(): readonly AgentRow[] {
    return this.roster.list;
  }

  get selected(): AgentRow | undefined {
    return this.roster.selected;
  }

  get recording(): Recording {
    return this.mirror.recording;
  }

  get recorded(): RecordedTree | undefined {
    return this.mirror.recorded;
  }

  get view(): TreeView | undefined {
    return this.mirror.view;
  }

  /** Left out while the game cannot be changed. */
  get transport(): Transport | undefined {
    return this.reported.readOnly || this.connection.problem ? undefined : this.controls;
  }

  /** Left out without a session, since all that they had set has ended with it. */
  get probes(): Probes | undefined {
    return this.connection.problem ? undefined : this.probing;
  }

  /** What the toolbar says while there is no transport. */
  get mode(): string {
    if (this.connection.problem) return 'Disconnected';
    return `${this.reported.isPaused ? 'Paused' : 'Live'}, read-only`;
  }

  get tree(): LiveTree | undefined {
    if (!this.selected) return undefined;
    const { key: agent, state } = this.selected;
    const edits: Pick<LiveTree, 'set' | 'send'> = {
      set: (name, value) => this.ask('set', { agent, name, typed: toText(value) ?? JSON.stringify(value) }),
      send: (name, args) => this.ask('send', { agent, name, typed: JSON.stringify(args).slice(1, -1) }),
    };
    const variables = (): ReturnType<LiveTree['variables']> => this.reported.variables.map(rowOf);
    return { key: agent, isDestroyed: state === 'destroyed', variables, ...(this.transport && edits) };
  }

  describe(agent: AgentRow): AgentRow {
    return agent;
  }

  select({ key }: AgentRow): void {
    if (!this.connection.problem) this.tell('select', { agent: key });
  }

  /** Sends a command. If it fails at once, this throws. A failure that is heard of later becomes the notice. */
  ask<Name extends CommandName>(name: Name, args: ArgsOf<Name>, expected: Partial<Status> = {}): void {
    this.failure = undefined;
    this.connection.ask(name, args);
    this.commanded = this.connection.asked;
    if (this.connection.answered < this.commanded) Object.assign(this.expected, expected);
    this.onChange();
    const failure = this.failure as string | undefined;
    this.failure = undefined;
    if (failure !== undefined) throw new Error(failure);
  }

  /** Like `ask`, for a control with no place for an error: every failure becomes the notice. */
  tell<Name extends CommandName>(name: Name, args: ArgsOf<Name>, expected?: Partial<Status>): void {
    try {
      this.ask(name, args, expected);
    } catch (error) {
      this.failure = messageOf(error);
    }
  }

  private apply({ id, sequence, error, agents, status, recording }: Update): void {
    if (sequence === 0) {
      [this.roster, this.mirror] = [new AgentMirror(), new RecordingMirror()];
      [this.reported, this.failure] = [NO_STATUS, undefined];
    }
    this.mirror.apply(recording);
    const shown = this.selected;
    this.roster.apply(agents, status.selected);
    // A failure is about the agent that was shown then.
    if (this.selected !== shown) this.failure = undefined;
    this.reported = { ...this.reported, ...status };
    this.failure = error ?? this.failure;
    if (id >= this.commanded) this.expected = {};
    const isNews =
      agents.changed.length + agents.gone.length + recording.histories.length + recording.clocks.length > 0;
    if (isNews || id === this.commanded || Object.keys(status).length > 0) this.onChange();
    if (agents.hasMore) this.connection.ask('poll', {});
  }
}
