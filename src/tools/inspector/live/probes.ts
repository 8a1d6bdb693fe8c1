import type { ForcedResult } from '../../../debug/forcing';
import type { Status } from '../../../debug/remote/protocol';
import type { CommandedGame } from './commanded-game';

export type CrowdProfile = NonNullable<Status['profile']>;

/** The controls that a game has and a simulation does not: forced results, breakpoints for a crowd, and the profile. */
export class Probes {
  constructor(private readonly game: CommandedGame) {}

  get canChange(): boolean {
    return this.game.transport !== undefined;
  }

  /** In the selected agent. */
  get forced(): Status['forced'] {
    return this.game.status.forced;
  }

  get othersForced(): number {
    return this.game.status.othersForced;
  }

  get profile(): CrowdProfile | undefined {
    return this.game.status.profile ?? undefined;
  }

  forcedResultOf(task: string): ForcedResult | undefined {
    return this.forced.find((one) => one.task === task)?.result;
  }

  /** With null, the task answers for itself again. */
  force(task: string, result: ForcedResult | null): void {
    const forced = this.forced.filter((one) => one.task !== task).concat(result ? [{ task, result }] : []);
    this.game.tell('force', { agent: this.game.selected!.key, task, result }, { forced });
  }

  releaseAll(): void {
    this.game.tell('releaseForcings', {}, { forced: [], othersForced: 0 });
  }

  breaksInAnyAgent(tree: string, task: string): boolean {
    return this.game.status.inAnyAgent.some((one) => one.tree === tree && one.task === task);
  }

  breakInAnyAgent(tree: string, task: string, isOn: boolean): void {
    const others = this.game.status.inAnyAgent.filter((one) => one.tree !== tree || one.task !== task);
    this.game.tell(
      'breakInAnyAgent',
      { tree, task, isOn },
      { inAnyAgent: isOn ? [...others, { tree, task }] : others },
    );
  }

  toggleProfile(): void {
    const isOn = !this.profile;
    this.game.tell('profile', { isOn }, { profile: isOn ? { ticks: 0, trees: 0, rows: [] } : null });
  }
}
