import type { ArgsOf, CommandName } from '../../../debug/remote/commands';
import type { AgentRow, Status } from '../../../debug/remote/protocol';
import type { Transport } from './transport';

/** What a page's controls need of the game at the other end of a channel. */
export interface CommandedGame {
  readonly status: Status;
  readonly selected: AgentRow | undefined;
  /** Left out while the game cannot be changed. */
  readonly transport: Transport | undefined;
  /** Sends a command. `expected` is what it will make of the status. */
  tell<Name extends CommandName>(name: Name, args: ArgsOf<Name>, expected?: Partial<Status>): void;
}
