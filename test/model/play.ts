// Both players return one line per frame: the hooks that were called, then the tree's state and status.
import { BehaviorManager, TreeBuilder } from 'ticktree';
import { isComposite } from './kinds';
import { answer, customComposite, customRetry, obey, say, scriptedAction, scriptedConditional } from './scripted-tasks';
import { ModelTree } from './tree';

const FRAME_SECONDS = 0.25;

const takeLine = (log, tree) => [...log.splice(0), `=> ${tree.state}/${tree.status}`].join(' ');

export function playOnModel(testCase) {
  const tree = new ModelTree(testCase);
  return testCase.frames.map((command, frame) => {
    tree.frame = frame;
    if (command) tree.obey(command);
    tree.tick(FRAME_SECONDS);
    return takeLine(tree.log, tree);
  });
}

export function playOnEngine({ tree: root, settings, executionsPerTick, logsEveryHook, frames }) {
  const stage = { frame: 0, log: [], releases: [], logsEveryHook };
  const builder = new TreeBuilder('Generated', settings);
  addTask(builder, root, stage);
  const manager = new BehaviorManager({
    executionsPerTick,
    onError: (error) => stage.log.push(`error(${error.cause?.message ?? error.message})`),
  });
  const tree = manager.spawn(builder.build(), {});
  return frames.map((command, frame) => {
    stage.frame = frame;
    stage.releases[frame]?.forEach((release) => release());
    if (command) obey(tree, command);
    manager.update(FRAME_SECONDS);
    return takeLine(stage.log, tree);
  });
}

const SCRIPTED_WORDS = {
  action: (spec, stage) => ['action', scriptedAction(spec, stage)],
  condition: (spec, stage) => ['condition', scriptedConditional(spec, stage)],
  customSequence: (spec, stage) => ['composite', customComposite(spec, stage, 'failure')],
  customSelector: (spec, stage) => ['composite', customComposite(spec, stage, 'success')],
  customRetry: (spec, stage) => ['decorator', customRetry(spec, stage)],
  guard: (spec, stage) => ['guard', spec.name, () => answer(spec, stage)],
  service: (spec, stage) => ['service', spec.name, () => say(spec, stage, 'serve')],
};

function addTask(builder, spec, stage) {
  const builtIn = spec.type === 'repeat' || 'value' in spec ? [spec.type, spec.value] : [spec.type];
  const [word, ...leading] = SCRIPTED_WORDS[spec.type]?.(spec, stage) ?? builtIn;
  builder[word](...leading, spec.options ?? {});
  for (const child of spec.children ?? []) addTask(builder, child, stage);
  if (isComposite(spec)) builder.end();
}
