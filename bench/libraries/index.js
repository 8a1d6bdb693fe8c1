export const peers = ['behavior3js', 'behaviortree', 'blueshell', 'mistreevous'];

/**
 * Each name is a file here that exports `setUp(tree, agents)`, which returns `tickAll(seconds)` and
 * `tickOne(index, seconds)`. They are listed by name so that a measuring process loads only its own library.
 * A round runs them in this order, which puts ticktree between the two that it is compared with.
 */
export const libraries = ['closures', 'ticktree', ...peers];
