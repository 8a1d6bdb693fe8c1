// The descriptions of params that tasks in several categories have.

export const TEST_PARAMS = { run: 'The test: a function of the agent.' };

export const IN_FLIGHT = 'What it does after a load, if it was saved halfway. By default, the save decides.';

export const ADDRESS_PARAMS = {
  target: 'An agent, or one tree.',
  ownAgent: "Addresses the trees of this tree's agent.",
  group: 'Addresses the trees in this group.',
};
