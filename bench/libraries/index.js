/**
 * Each name is a file here that exports `setUp(tree, agents)`, which returns a function `(seconds) => void` that ticks
 * every agent once. They are listed by name so that a measuring process loads only its own library.
 */
export const libraries = ['ticktree', 'behavior3js', 'mistreevous'];
