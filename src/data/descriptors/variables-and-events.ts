import { AddToVariable } from '../../runtime/catalogue/actions/add-to-variable';
import { SendEvent } from '../../runtime/catalogue/actions/send-event';
import { SetVariable } from '../../runtime/catalogue/actions/set-variable';
import { ToggleVariable } from '../../runtime/catalogue/actions/toggle-variable';
import { WaitForEvent } from '../../runtime/catalogue/actions/wait-for-event';
import { HasReceivedEvent } from '../../runtime/catalogue/conditionals/has-received-event';
import { describe, type Category } from './descriptor';
import { eitherResult, onlySuccess } from './outcomes';
import { ADDRESS_PARAMS } from './shared-params';

const EVENT_PARAMS = {
  event: 'The event to listen for.',
  store: 'A variable for each argument. None skips one.',
  where: "A test of the event's arguments, such as args[0] > 10. An event that fails it is not heard.",
};

export const VARIABLES_AND_EVENTS = {
  setVariable: describe(SetVariable, {
    icon: ':=',
    description: 'Sets a variable.',
    details: 'It succeeds.',
    helpUrl: 'variables-and-events.md#variables',
    params: { variable: 'The variable to write.', value: 'Its new value. Without one, it is unset.' },
    outcomes: onlySuccess,
  }),
  addToVariable: describe(AddToVariable, {
    icon: '+=',
    description: 'Adds to a number variable.',
    details: 'It succeeds.',
    helpUrl: 'variables-and-events.md#variables',
    params: { variable: 'An unset one counts as 0.', amount: 'A negative amount subtracts.' },
    outcomes: onlySuccess,
  }),
  toggleVariable: describe(ToggleVariable, {
    icon: '±',
    description: 'Turns a boolean variable over.',
    details: 'It succeeds.',
    helpUrl: 'variables-and-events.md#variables',
    params: { variable: 'The boolean to turn over.' },
    outcomes: onlySuccess,
  }),
  sendEvent: describe(SendEvent, {
    icon: '✉',
    description: 'Sends an event to this tree or to others.',
    details: 'See [addressing](#addressing-other-trees).',
    helpUrl: 'variables-and-events.md#events',
    params: { ...ADDRESS_PARAMS, event: 'Without an address, it goes to this tree.', args: "The event's arguments." },
    outcomes: eitherResult,
    standIn: 'addressing',
  }),
  hasReceivedEvent: describe(HasReceivedEvent, {
    icon: '✉?',
    description: 'Succeeds once for an event that has arrived.',
    details: 'It stores the arguments of the [event](variables-and-events.md#events).',
    helpUrl: 'variables-and-events.md#events',
    params: {
      ...EVENT_PARAMS,
      maxAge: 'The seconds after which an event is forgotten.',
      queueSize: 'How many of the latest events it keeps. It succeeds once for each, oldest first.',
    },
    stateLasts: 'until asked',
    standIn: 'eventTest',
    outcomes: eitherResult,
    testWords: ({ unquoted }) => [unquoted('event') && `received ${unquoted('event')}`],
  }),
  waitForEvent: describe(WaitForEvent, {
    icon: '✉…',
    description: 'Sleeps until an event comes, and succeeds.',
    details: 'It stores the arguments of the [event](variables-and-events.md#waiting-for-an-event).',
    helpUrl: 'variables-and-events.md#waiting-for-an-event',
    params: EVENT_PARAMS,
    stateLasts: 'run',
    standIn: 'eventTest',
    outcomes: onlySuccess,
  }),
} satisfies Category;
