import { CatchError } from '../../runtime/catalogue/decorators/catch-error';
import { Claim } from '../../runtime/catalogue/decorators/claim';
import { Cooldown } from '../../runtime/catalogue/decorators/cooldown';
import { Delay } from '../../runtime/catalogue/decorators/delay';
import { Ensure } from '../../runtime/catalogue/decorators/ensure';
import { FunctionService } from '../../runtime/catalogue/decorators/function-service';
import { Interrupt } from '../../runtime/catalogue/decorators/interrupt';
import { Inverter } from '../../runtime/catalogue/decorators/inverter';
import { Limit } from '../../runtime/catalogue/decorators/limit';
import { ReturnFailure } from '../../runtime/catalogue/decorators/return-failure';
import { ReturnSuccess } from '../../runtime/catalogue/decorators/return-success';
import { Semaphore } from '../../runtime/catalogue/decorators/semaphore';
import { Sync } from '../../runtime/catalogue/decorators/sync';
import { TimeLimit } from '../../runtime/catalogue/decorators/time-limit';
import { describe, type Category } from './descriptor';
import { canEnd, childOrFailure, eitherResult, sameAsChild } from './outcomes';
import { ADDRESS_PARAMS } from './shared-params';

const SERVICE_PARAMS = {
  interval: 'The seconds between calls. With 0, every tick has one.',
  deviation: 'Each interval is longer or shorter by a random time up to this.',
};

export const DECORATORS = {
  inverter: describe(Inverter, {
    icon: '¬',
    description: 'Swaps success and failure.',
    params: {},
    outcomes: ({ child }) => ({ succeeds: child.fails, fails: child.succeeds }),
    takesNoTime: true,
  }),
  returnSuccess: describe(ReturnSuccess, {
    icon: '✓',
    description: 'Succeeds however its child finishes.',
    params: {},
    outcomes: ({ child }) => ({ succeeds: canEnd(child), fails: false }),
    takesNoTime: true,
  }),
  returnFailure: describe(ReturnFailure, {
    icon: '✗',
    description: 'Fails however its child finishes.',
    params: {},
    outcomes: ({ child }) => ({ succeeds: false, fails: canEnd(child) }),
    takesNoTime: true,
  }),
  limit: describe(Limit, {
    icon: '≤',
    description: 'Lets its child start so many times, and fails from then on.',
    details: 'With `onlySuccesses`, runs that fail or are aborted do not count.',
    params: {
      count: 'How often the child may start in the life of the tree.',
      onlySuccesses: 'Counts only the runs that succeed.',
    },
    stateLasts: 'tree',
    outcomes: childOrFailure,
    countParam: 'count',
  }),
  cooldown: describe(Cooldown, {
    icon: '❄',
    description: 'Fails for a time after each run of its child.',
    details:
      "An aborted run counts too. Equal tags close together. With `abort: 'lowerPriority'` it [takes over when it opens](conditional-aborts.md#coming-back-after-a-cooldown).",
    params: { seconds: 'How long it fails after each run.', tag: 'Cooldowns with one tag close together.' },
    stateLasts: 'tree',
    outcomes: childOrFailure,
    opensAt: (cooldown) => cooldown.opensAt,
  }),
  timeLimit: describe(TimeLimit, {
    icon: '◷',
    description: 'Aborts its child and fails once the time is up.',
    params: { seconds: 'How long the child may run.' },
    stateLasts: 'run',
    outcomes: childOrFailure,
  }),
  delay: describe(Delay, {
    icon: '◔',
    description: 'Waits before it runs its child.',
    params: { seconds: 'The wait before the child starts.' },
    stateLasts: 'run',
    outcomes: sameAsChild,
  }),
  ensure: describe(Ensure, {
    icon: '⤓',
    description: 'Calls a function after its child, however that ends.',
    details: 'The function gets `(agent, context, status)`.',
    params: { run: 'Called however the child ends.' },
    outcomes: sameAsChild,
    standIn: 'skipped',
  }),
  catchError: describe(CatchError, {
    icon: '⚠',
    description: 'Aborts its child and fails on an error, which would otherwise halt the tree.',
    details: 'See [catching errors](errors-and-limits.md#catching-errors).',
    helpUrl: 'errors-and-limits.md#catching-errors',
    params: { store: "Gets the error's message, which begins with the path of the task that threw." },
    outcomes: childOrFailure,
    standIn: 'error',
  }),
  interrupt: describe(Interrupt, {
    icon: '↯',
    description: 'Runs its child until a triggerInterrupt ends it.',
    details: 'The trigger names it by its `id`.',
    params: {},
    outcomes: eitherResult,
  }),
  semaphore: describe(Semaphore, {
    icon: '⚑',
    description: 'Runs its child only while it holds one of a few places.',
    details:
      "It admits `max` holders, and the rest `'wait'` or `'fail'`. A name links one tree's semaphores; a shared variable, a squad's.",
    params: {
      holders: 'Counts the places that are taken. If it is global, all agents compete.',
      max: 'How many places there are.',
      whenFull: 'What to do while every place is taken.',
    },
    stateLasts: 'run',
    outcomes: ({ child, text }) => ({
      succeeds: child.succeeds,
      fails: child.fails || (text('whenFull') ?? '"wait"') !== '"wait"',
    }),
  }),
  claim: describe(Claim, {
    icon: '⚐',
    description: 'Runs its child only while it holds a thing against other trees.',
    details: "It admits `max` trees to each thing, and the rest `'wait'` in line or `'fail'`. See [claims](claims.md).",
    helpUrl: 'claims.md#claims',
    params: {
      thing: 'Any object or id, or a function that gives one. If it is unset, the claim fails.',
      max: 'How many trees may hold the thing at once.',
      whenFull: 'What to do while every place is taken.',
      entity: 'The thing is an id that a restore maps. A variable that is marked as an entity needs no such mark here.',
    },
    stateLasts: 'run',
    outcomes: childOrFailure,
    standIn: 'claim',
  }),
  service: describe(FunctionService, {
    icon: '⚙',
    description: 'Calls a function at an interval while its child runs.',
    details: 'The calls come at its start, then every `interval ± deviation` seconds. It also takes a `Service` class.',
    params: { ...SERVICE_PARAMS, run: 'Called at the start, and then at each interval.' },
    stateLasts: 'run',
    outcomes: sameAsChild,
    standIn: 'skipped',
  }),
  sync: describe(Sync, {
    icon: '⇄',
    description: 'Keeps a variable in step with a property or another variable.',
    details: 'It is a service. See [keeping a variable in step](variables-and-events.md#keeping-a-variable-in-step).',
    helpUrl: 'variables-and-events.md#keeping-a-variable-in-step',
    params: {
      ...SERVICE_PARAMS,
      ...ADDRESS_PARAMS,
      variable: 'The variable to keep in step.',
      property: 'A property of the agent. Give this or "other".',
      other: 'A global, or a variable of the tree that is addressed.',
      direction: '"in" writes to the variable, and "out" reads from it.',
    },
    stateLasts: 'run',
    outcomes: sameAsChild,
    standIn: 'sync',
  }),
} satisfies Category;
