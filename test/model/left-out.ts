/** Types of task that the generators know and the library does not have. Take a name out to test it. */
export const LEFT_OUT = [
  'guard',
  'service',
  'cooldown',
  'timeLimit',
  'activeSelector',
  'monitor',
  'simpleParallel',
  'latent',
  'async',
];
