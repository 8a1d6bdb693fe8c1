import * as v from 'valibot';
import { parseArguments, parseValue } from '../view/typed-value';
import type { LiveGame } from './live-game';
import { resultSchema, triggerSchema } from './protocol';

const name = v.pipe(v.string(), v.maxLength(4096));
/** The key of the agent that the page showed, which need not be the selected one by the time the command arrives. */
const agent = v.number();

export interface Command<Args> {
  /** `readOnly` refuses those that change the game. */
  readonly effect: 'looks' | 'changes';
  readonly args: v.GenericSchema<Args>;
  /** What it throws is shown on the page. */
  run(game: LiveGame, args: Args): void;
}

function command<Fields extends v.ObjectEntries>(
  effect: Command<unknown>['effect'],
  fields: Fields,
  run: Command<v.InferOutput<v.ObjectSchema<Fields, undefined>>>['run'],
): Command<v.InferOutput<v.ObjectSchema<Fields, undefined>>> {
  return { effect, args: v.object(fields) as never, run };
}

/**
 * All that a page can ask of a game, with `RemoteGame.ask`. A line here is all that a new command needs.
 * Each is answered with what has changed. What a command leaves in the game, `LiveGame.close` must take away.
 */
export const COMMANDS = {
  poll: command('looks', {}, () => {}),
  /** An agent that has gone is no error, which would be shown over the selected one. Its row says that it has gone. */
  select: command('looks', { agent }, (game, { agent }) => {
    const tree = game.roster.find(agent);
    if (tree) game.select(tree);
  }),
  pause: command('changes', {}, ({ transport }) => transport.pause()),
  resume: command('changes', {}, ({ transport }) => transport.resume()),
  step: command('changes', {}, ({ transport }) => transport.step()),
  toggleBreakpoint: command(
    'changes',
    { tree: name, task: name, trigger: triggerSchema },
    ({ transport, crowdBreakpoints }, { tree, task, trigger }) => {
      transport.toggleBreakpoint(tree, task, trigger);
      crowdBreakpoints.update();
    },
  ),
  breakInAnyAgent: command('changes', { tree: name, task: name, isOn: v.boolean() }, (game, { tree, task, isOn }) =>
    game.crowdBreakpoints.set(tree, task, isOn),
  ),
  force: command('changes', { agent, task: name, result: v.nullable(resultSchema) }, (game, { agent, task, result }) =>
    game.forcings.set(game.roster.treeOf(agent), task, result),
  ),
  /** Those of the selected agent, whichever page made them, and all that this page has made. */
  releaseForcings: command('changes', {}, ({ forcings, selected }) => forcings.releaseAll(selected)),
  profile: command('looks', { isOn: v.boolean() }, ({ profile }, { isOn }) => profile.set(isOn)),
  tellOfFiles: command('looks', {}, (game) => void (game.tellsOfFiles = true)),
  set: command('changes', { agent, name, typed: v.string() }, ({ roster }, { agent, name, typed }) =>
    roster.treeOf(agent).blackboard.set(name, parseValue(typed)),
  ),
  send: command('changes', { agent, name, typed: v.string() }, ({ roster }, { agent, name, typed }) =>
    roster.treeOf(agent).send(name, ...parseArguments(typed)),
  ),
};

export type CommandName = keyof typeof COMMANDS;
export type ArgsOf<Name extends CommandName> = Parameters<(typeof COMMANDS)[Name]['run']>[1];
