import { createContext } from 'preact';

/** The ids of the slots whose values a variant overrides. Their rows are marked. */
export const OverriddenSlots = createContext<readonly string[]>([]);
