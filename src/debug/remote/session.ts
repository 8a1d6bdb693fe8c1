import { messageOf } from '../../runtime/common/text';
import { forcingsOf } from '../forcing';
import { COMMANDS, type Command, type CommandName } from './commands';
import type { LiveGame } from './live-game';
import { check, type Status, type Update } from './protocol';
import { RecordingSender } from './recording-sender';
import { latestReloads } from './tree-sources';
import { variablesOf } from './variables';
import { writtenTreeOf } from './written-tree';

/** The game's end of its talk with one page. It remembers what that page has been told. */
export class Session {
  /** The pings that have gone out since the page last spoke. */
  silence = 0;
  private sequence = 0;
  private readonly sender: RecordingSender;
  /** Each field of the status as it was last sent, in JSON. */
  private readonly told = new Map<string, string>();
  /** It is large and never changes, so it is not compared as JSON. */
  private written: Status['written'] = null;

  constructor(
    readonly game: LiveGame,
    private readonly readOnly: boolean,
  ) {
    this.sender = new RecordingSender(game.recording);
  }

  /** Returns why the command failed, if it did. Throws if it is not a command at all. */
  run(name: string, args: unknown): string | undefined {
    if (!Object.hasOwn(COMMANDS, name)) throw new TypeError('A message has an unknown command.');
    const command = COMMANDS[name as CommandName] as Command<unknown>;
    const checked = check(command.args, args);
    if (this.readOnly && command.effect === 'changes') return 'This game is read-only.';
    try {
      command.run(this.game, checked);
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  }

  /** What has changed since the last call. */
  changes(): Pick<Update, 'sequence' | 'agents' | 'status' | 'recording'> {
    const { game, told } = this;
    game.refresh();
    const agents = game.roster.changes();
    const changed = Object.entries<unknown>(this.status()).filter(([field, value]) => {
      const json = JSON.stringify(value);
      return told.get(field) !== json && told.set(field, json);
    });
    const written = game.tellsOfFiles && game.selected ? writtenTreeOf(game.selected.definition) : null;
    if (written !== this.written) changed.push(['written', (this.written = written)]);
    const recording = this.sender.changes(game.recorded, game.view);
    return { sequence: this.sequence++, agents, status: Object.fromEntries(changed), recording };
  }

  private status(): Omit<Status, 'written'> {
    const { transport, roster, selected, crowdBreakpoints, forcings, profile } = this.game;
    return {
      readOnly: this.readOnly,
      isPaused: transport.isPaused,
      hit: transport.hit ?? null,
      breakpoints: transport.listBreakpoints(),
      inAnyAgent: crowdBreakpoints.tasks.slice(),
      forced: selected ? forcingsOf(selected).map(([task, result]) => ({ task, result })) : [],
      othersForced: forcings.countBesides(selected),
      profile: profile.report(selected),
      selected: selected ? roster.introduce(selected) : null,
      variables: selected && selected.state !== 'destroyed' ? variablesOf(selected) : [],
      sources: this.game.tellsOfFiles ? roster.sources.all : [],
      reloads: this.game.tellsOfFiles ? latestReloads() : [],
    };
  }
}
