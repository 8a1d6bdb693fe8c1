import { BlackboardGuard } from '../../runtime/catalogue/decorators/blackboard-guard';
import { FunctionConditional } from '../../runtime/catalogue/function-leaves';
import { describe, type Category } from './descriptor';
import { childOrFailure } from './outcomes';
import { TEST_PARAMS } from './shared-params';

export const GUARDS = {
  guard: describe(FunctionConditional, {
    kind: 'guard',
    icon: '◈',
    description: 'Runs its child only if a function says so.',
    details: 'A conditional class can be the test too. See [guards](conditional-aborts.md#guards).',
    helpUrl: 'conditional-aborts.md#guards',
    params: TEST_PARAMS,
    outcomes: childOrFailure,
    standIn: 'falseTest',
  }),
  blackboardGuard: describe(BlackboardGuard, {
    kind: 'guard',
    icon: '◈=',
    description: 'Runs its child only if a variable passes a test.',
    details: "The test is `'isSet'`, `'isNotSet'`, or an operator with a `value`. It observes its variables.",
    helpUrl: 'conditional-aborts.md#guards',
    params: {
      variable: 'The variable to test.',
      test: 'What must hold for the child to run.',
      value: 'What an operator compares the variable with.',
      restartOnChange: 'A new value that passes too starts the branch again. It needs an abort type.',
    },
    outcomes: childOrFailure,
    testWords: ({ text, unquoted }) => [text('variable'), unquoted('test') ?? 'isSet', text('value')],
  }),
} satisfies Category;
