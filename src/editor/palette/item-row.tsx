import type { VNode } from 'preact';
import { Icon } from '../../ui/icon';
import { iconOf, oneLine } from '../../ui/task-look';
import type { Item } from './items';

/** The inside of a row, in the palette and in the quick search alike. */
export function ItemRow({ item }: { item: Item }): VNode {
  const { title, note, kind, entry, icon, description } = item;
  return (
    <>
      <span class={`item-icon kind-${kind}`} aria-hidden="true">
        {icon ? [...icon].slice(0, 2).join('') : <Icon name={iconOf(entry)} />}
      </span>
      <span class="item-title">
        <b>{oneLine(title)}</b> {note && <span class="tag">{note}</span>}
      </span>
      <span class="item-description">{description ?? kind}</span>
    </>
  );
}

export function labelOf({ title, note }: Item): string {
  return note ? `${title} (${note})` : title;
}
