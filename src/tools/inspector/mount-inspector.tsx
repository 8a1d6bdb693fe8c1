import { describeNonChannel, isChannel, isWindow, type InspectorChannel } from '../../debug/remote/channel';
import { requireKnownOptions } from '../../runtime/common/options';
import { describe, quote } from '../../runtime/common/text';
import type { CoreManager, SpawnedTree } from '../../runtime/manager/core-manager';
import type { BaseTree } from '../../runtime/manager/base-tree';
import { CROWD } from '../../runtime/manager/crowd';
import { mountIsland } from '../ui/mount';
import css from './inspector.css?inline';
import { linkToChannel, linkToManager } from './live/link';
import { Page } from './page';
import { BUSY_INTERVAL, isRedrawDue } from './redraw';

/** The options of `mountInspector`. */
export interface InspectorOptions {
  /** The default is `'auto'`, which follows the system. */
  theme?: 'light' | 'dark' | 'auto';
  /** Names an agent, once. The default is its `name` or `id` field, or else the tree's name and spawn number. */
  label?: (tree: SpawnedTree) => string;
  /** Hears of each tree that becomes the selected one, just afterwards. */
  onSelect?: (tree: SpawnedTree) => void;
  /** The address of a copy of ticktree's docs folder, for the help links of built-in tasks. */
  docsUrl?: string;
}

/** Calling it removes the panel, with its recorder, its breakpoints and any pause that it made. */
export interface Inspector {
  (): void;
  /** Shows this tree, as if it had been picked in the list. Not with a channel. */
  select(tree: BaseTree): void;
}

/**
 * Puts a live inspector into `element`, which it fills. It shows the trees of a manager, or of the one that
 * `exposeManager` offers at the other end of a channel.
 */
export function mountInspector(
  element: Element,
  manager: CoreManager | InspectorChannel,
  options: InspectorOptions = {},
): Inspector {
  checkArguments(element, manager, options);
  const island = mountIsland(element, css);
  const window = element.ownerDocument.defaultView!;
  let [hasChanged, isUrgent, isRemoved] = [false, false, false];
  const onChange = (): void => void (hasChanged = true);
  const link = isManager(manager)
    ? linkToManager(manager, options, onChange, () => (isUrgent = true))
    : linkToChannel(manager, onChange);
  const { game } = link;
  const draw = (): void => {
    hasChanged = false;
    island.draw(<Page source={game} game={game} theme={options.theme} docsUrl={options.docsUrl} />);
  };
  let [polledAt, drawnAt] = [0, 0];
  const onFrame = (time: number): void => {
    frame = window.requestAnimationFrame(onFrame);
    if (isUrgent || time - polledAt >= BUSY_INTERVAL) {
      polledAt = time;
      game.connection.poll(time);
      isUrgent = false;
    }
    if (isRemoved || (!hasChanged && !isRedrawDue(time - drawnAt, false))) return;
    drawnAt = time;
    if (island.host.checkVisibility()) draw();
  };
  let frame = window.requestAnimationFrame(onFrame);
  game.connection.poll(window.performance.now());
  draw();

  const remove = (): void => {
    if (isRemoved) return;
    isRemoved = true;
    window.cancelAnimationFrame(frame);
    window.removeEventListener('pagehide', leave);
    link.close();
    island.remove();
  };
  // The game would notice by itself, but only after some seconds.
  const leave = (): void => game.connection.close();
  if (!link.select) window.addEventListener('pagehide', leave);
  const select = (tree: BaseTree): void => {
    if (!link.select || (tree as SpawnedTree | undefined)?.manager !== manager) {
      throw new TypeError(`The inspector's select takes a tree of its own manager, and ${describe(tree)} is not one.`);
    }
    if (!isRemoved) link.select(tree);
  };
  return Object.assign(remove, { select });
}

function isManager(value: CoreManager | InspectorChannel): value is CoreManager {
  return !isWindow(value) && (value as CoreManager | null)?.[CROWD] !== undefined;
}

function checkArguments(
  element: Element | null,
  manager: CoreManager | InspectorChannel,
  options: InspectorOptions,
): void {
  if (!element?.ownerDocument?.defaultView) {
    throw new TypeError(`mountInspector takes an element of a page first, not ${describe(element)}.`);
  }
  if (!isManager(manager) && !isChannel(manager)) {
    throw new TypeError(
      `mountInspector takes a BehaviorManager second, or a channel to one, not ${describeNonChannel(manager)}.`,
    );
  }
  requireKnownOptions('mountInspector', options, ['theme', 'label', 'onSelect', 'docsUrl']);
  const refuse = (name: keyof InspectorOptions, expected: string): never => {
    throw new TypeError(`mountInspector: ${quote(name)} must be ${expected}, not ${describe(options[name])}.`);
  };
  if (![undefined, 'light', 'dark', 'auto'].includes(options.theme)) refuse('theme', '"light", "dark" or "auto"');
  for (const [name, type] of [
    ['label', 'function'],
    ['onSelect', 'function'],
    ['docsUrl', 'string'],
  ] as const) {
    if (options[name] !== undefined && typeof options[name] !== type) refuse(name, `a ${type}`);
  }
  if (!isManager(manager) && (options.label ?? options.onSelect)) {
    throw new TypeError(
      'mountInspector: with a channel, give "label" and "onSelect" to exposeManager, which has the trees.',
    );
  }
}
