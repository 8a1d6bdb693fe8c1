import { quote, suggest } from '../common/text';
import { typeProblem } from './param-check';

/** How a tree behaves as a whole. The third argument of `spawn` can override each. */
export interface TreeSettings {
  description: string;
  /** For `manager.find`, and for the tasks that address other trees. */
  group: string | number | undefined;
  /** Start when spawned, and when `enabled` becomes true. The default is true. */
  startWhenEnabled: boolean;
  /** Pause, rather than stop, when `enabled` becomes false. */
  pauseWhenDisabled: boolean;
  /** Start the root again whenever it ends. */
  restartWhenComplete: boolean;
  /** Put the tree's own variables back at every restart. */
  resetValuesOnRestart: boolean;
  /** Print each start, end and abort through the manager's logger. */
  logTaskChanges: boolean;
}

export const DEFAULT_SETTINGS: Readonly<TreeSettings> = {
  description: '',
  group: undefined,
  startWhenEnabled: true,
  pauseWhenDisabled: false,
  restartWhenComplete: false,
  resetValuesOnRestart: false,
  logTaskChanges: false,
};

export const SETTING_NAMES = Object.keys(DEFAULT_SETTINGS) as (keyof TreeSettings)[];

export function settingProblem(name: string, value: unknown): string | undefined {
  if (!Object.hasOwn(DEFAULT_SETTINGS, name))
    return `There is no setting ${quote(name)}.${suggest(name, SETTING_NAMES)}`;
  if (value === undefined || (name === 'group' && typeof value === 'number')) return undefined;
  return typeProblem(name, name === 'description' || name === 'group' ? 'string' : 'boolean', value);
}

const OVERRIDES = Symbol.for('ticktree.overrides');

/** Returns `settings` itself if nothing overrides it, so that agents share one object. */
export function withSettings(settings: Readonly<TreeSettings>, given: Partial<TreeSettings>): Readonly<TreeSettings> {
  const changed = SETTING_NAMES.filter((name) => given[name] !== undefined);
  if (changed.length === 0) return settings;
  const value = Object.fromEntries(changed.map((name) => [name, given[name]]));
  const merged = { ...settings, ...value };
  merged.group ??= undefined;
  return Object.freeze(Object.defineProperty(merged, OVERRIDES, { value }));
}

/** Among the overrides, which are saved as JSON, `null` stands for no group. */
export function overrideProblem(name: string, value: unknown): string | undefined {
  return settingProblem(name, name === 'group' ? (value ?? undefined) : value);
}

/** What `withSettings` changed. A tree keeps that over a swap and in a snapshot. */
export function overridesOf(settings: Readonly<TreeSettings>): Partial<TreeSettings> {
  return { ...(settings as { [OVERRIDES]?: object })[OVERRIDES] };
}
