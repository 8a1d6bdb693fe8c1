import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const inside = (parent, folders) => folders.map((folder) => `${parent}/${folder}`);

/** The folders of src/, lowest first. Each may import only from those before it. docs/architecture.md says what they are. */
const RUNTIME = inside('runtime', [
  'common',
  'blackboard',
  'definition',
  'engine',
  'manager',
  'base-tasks',
  'catalogue',
  'builder',
]);
const MAIN_ENTRY = [...RUNTIME, 'persistence', 'behavior-manager'];
const NEED_NODE = inside('tools', ['disk', 'compile', 'server', 'serve', 'vite', 'cli']);
const TOOLS = [...inside('tools', ['ui', 'inspector', 'viewer', 'editor', 'hot']), ...NEED_NODE];
const LAYERS = [...MAIN_ENTRY, 'spatial', 'data', 'debug', 'testing', ...TOOLS];

/** The only files that know how an agent's state is laid out. */
const STATE_OWNERS = ['src/runtime/engine/state/*.ts', 'src/runtime/engine/short-cuts.ts'];

function importRules(files, layer, allowed = []) {
  const above = LAYERS.slice(LAYERS.indexOf(layer) + 1).map((name) => name.split('/').at(-1));
  const forbidden = [...above, 'index'].filter((name) => !allowed.includes(name));
  const patterns = [
    {
      regex: `^(\\.\\./)+((runtime|tools)/)?(${forbidden.join('|')})(/|$)`,
      message: `src/${layer} may import only from the folders below it.`,
    },
  ];
  if (!allowed.includes('layout')) {
    patterns.push({ regex: '/state/(layout|pool)$', message: 'Use the functions of engine/state, and not its bits.' });
  }
  if (MAIN_ENTRY.includes(layer)) patterns.push({ regex: '^[^.]', message: 'The main entry has no dependencies.' });
  else if (!NEED_NODE.includes(layer))
    patterns.push({ regex: '^node:', message: 'Only the command and the servers may need Node.' });
  return { files, rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] } };
}

const fields = (names, message) => ({
  selector: `:matches(MemberExpression > .property, ObjectPattern > Property > .key)[name=/^(${names})$/]`,
  message,
});
const LAYOUT_FIELDS = fields(
  'flags|ints|doubles|(watch|budget|hook|wake|service)Slot',
  'Use the functions of engine/state.',
);
const SCHEDULER_FIELDS = {
  selector: "MemberExpression[object.name='runner'][property.name=/^(since|pace|timer|position)$/]",
  message: 'Ask the scheduler.',
};

export default defineConfig(
  { ignores: ['dist', 'coverage'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      eqeqeq: 'error',
      'no-eval': 'error',
      'no-new-func': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['src/**/*.{ts,tsx}'],
    rules: {
      '@typescript-eslint/consistent-type-imports': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'no-restricted-properties': [
        'error',
        { object: 'Math', property: 'random', message: "Use the tree's random stream." },
        { object: 'Date', property: 'now', message: "Use the tree's clock." },
      ],
    },
  },
  LAYERS.map((layer) => importRules([`src/${layer}/**/*.{ts,tsx}`], layer)),
  // A program has its nodes laid out, and keeps the pool of its agents' blocks.
  importRules([...STATE_OWNERS, 'src/runtime/engine/{program/program,instances}.ts'], 'runtime/engine', ['layout']),
  importRules(['src/runtime/manager/crowd.ts'], 'runtime/manager', ['layout']),
  {
    files: ['src/**/*.{ts,tsx}'],
    ignores: ['src/tools/cli/**'],
    rules: { 'no-restricted-syntax': ['error', LAYOUT_FIELDS, SCHEDULER_FIELDS] },
  },
  { files: STATE_OWNERS, rules: { 'no-restricted-syntax': ['error', SCHEDULER_FIELDS] } },
  {
    files: ['src/runtime/manager/{scheduler,schedule-*}.ts'],
    rules: { 'no-restricted-syntax': ['error', LAYOUT_FIELDS] },
  },
  { files: ['src/runtime/engine/**/*.ts'], ignores: STATE_OWNERS, rules: { 'no-bitwise': 'error' } },
);
