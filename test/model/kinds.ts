export const ACTIONS = ['action', 'wait', 'idle'];
export const CONDITIONALS = ['condition', 'hasReceivedEvent'];
export const ONE_AT_A_TIME = ['sequence', 'selector', 'customSequence', 'customSelector'];
export const COMPOSITES = [
  ...ONE_AT_A_TIME,
  'parallel',
  'parallelSelector',
  'parallelComplete',
  'simpleParallel',
  'activeSelector',
  'monitor',
];

export const isLeaf = ({ type }) => ACTIONS.includes(type) || CONDITIONALS.includes(type);
export const isComposite = ({ type }) => COMPOSITES.includes(type);
export const isDecorator = (task) => !isLeaf(task) && !isComposite(task);

/** False for a disabled task, and for a parent with no enabled child. */
export const isEnabled = (task) => !task.options?.disabled && (isLeaf(task) || task.children.some(isEnabled));
