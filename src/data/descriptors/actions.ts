import { Async } from '../../runtime/catalogue/actions/async';
import { Coroutine } from '../../runtime/catalogue/actions/coroutine';
import { Idle } from '../../runtime/catalogue/actions/idle';
import { Log } from '../../runtime/catalogue/actions/log';
import { TriggerInterrupt } from '../../runtime/catalogue/actions/trigger-interrupt';
import { Wait } from '../../runtime/catalogue/actions/wait';
import { WaitUntil } from '../../runtime/catalogue/actions/wait-until';
import { Do, FunctionAction } from '../../runtime/catalogue/function-leaves';
import { describe, type Category } from './descriptor';
import { eitherResult, onlySuccess } from './outcomes';
import { IN_FLIGHT, TEST_PARAMS } from './shared-params';

export const ACTIONS = {
  action: describe(FunctionAction, {
    icon: 'ƒ',
    description: 'Calls a function in each update, which returns a status.',
    details: 'It also takes [a class](writing-tasks.md).',
    helpUrl: 'writing-tasks.md#functions',
    params: { run: 'Called in every tick. It gives the status.' },
    outcomes: eitherResult,
    standIn: 'leaf',
  }),
  do: describe(Do, {
    icon: 'ƒ!',
    description: 'Calls a function once, and succeeds.',
    helpUrl: 'writing-tasks.md#functions',
    params: { run: 'Called once.' },
    outcomes: onlySuccess,
    standIn: 'skipped',
  }),
  async: describe(Async, {
    icon: 'ƒ…',
    description: 'Runs until the promise of a function settles.',
    details: 'See [work that takes time](writing-tasks.md#work-that-takes-time).',
    helpUrl: 'writing-tasks.md#work-that-takes-time',
    params: { run: 'Gives the promise to wait for.', inFlight: IN_FLIGHT },
    stateLasts: 'run',
    outcomes: eitherResult,
    standIn: 'leaf',
  }),
  coroutine: describe(Coroutine, {
    icon: 'ƒ*',
    description: 'Takes one step of a generator in each tick.',
    helpUrl: 'writing-tasks.md#work-that-takes-time',
    params: { run: 'A generator function.', inFlight: IN_FLIGHT },
    stateLasts: 'run',
    outcomes: eitherResult,
    standIn: 'leaf',
  }),
  wait: describe(Wait, {
    icon: '⧖',
    description: 'Succeeds once the time has passed.',
    details: 'With `upTo`, the time is a random one between the two: `wait([least, most])` in the builder.',
    params: { seconds: 'How long to wait.', upTo: 'Makes the time a random one between the two.' },
    stateLasts: 'run',
    outcomes: ({ number }) => ({ succeeds: number('seconds') !== Infinity, fails: false }),
  }),
  waitUntil: describe(WaitUntil, {
    icon: '⧖?',
    description: 'Runs until a function says so.',
    params: TEST_PARAMS,
    outcomes: onlySuccess,
    standIn: 'falseTest',
  }),
  idle: describe(Idle, {
    icon: '…',
    description: 'Runs until it is aborted.',
    params: {},
    outcomes: () => ({ succeeds: false, fails: false }),
  }),
  log: describe(Log, {
    icon: '¶',
    description: 'Prints a line through the logger.',
    details: "The message is text, a variable or a function's result, and the `logger` is the manager's.",
    params: { message: 'The line to print.' },
    outcomes: onlySuccess,
  }),
  triggerInterrupt: describe(TriggerInterrupt, {
    icon: '↯!',
    description: 'Ends an interrupt decorator, and succeeds.',
    details: 'The decorator fails, unless `result` says otherwise.',
    params: { target: 'The interrupt decorator to end.', result: 'What it ends with.' },
    outcomes: onlySuccess,
  }),
} satisfies Category;
