export { importBehavior3 } from './import-behavior3';
export type { Behavior3Function, Behavior3Properties } from './call';
export type { Behavior3Options } from './options';
