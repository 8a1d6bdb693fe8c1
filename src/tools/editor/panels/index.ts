import css from './forms.css?inline';

export type { PanelProps } from './panel';
export { SettingsPanel } from './settings-panel';
export { TaskProperties } from './task-properties';
export { useSurroundings } from './use-surroundings';
export { VariablesPanel } from './variables-panel';

/** It builds on the theme and the panels of `src/tools/ui`. */
export const panelsCss: string = css;
export type { Renamer } from './variable-details';
