export { ticktree, type TicktreeOptions, type TicktreePlugin } from './plugin';
