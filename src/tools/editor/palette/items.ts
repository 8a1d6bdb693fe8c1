// What the palette and the quick search offer.
import type { JsonObject } from '../../../data/files/format';
import type { TaskKind } from '../../../runtime/definition/task-spec';
import { refTo } from '../document/refs';
import { textIn } from '../document/task-facts';
import type { Palette, PaletteTask } from '../protocol';

export interface Item {
  readonly title: string;
  /** For a function or a file, the type of the task that uses it. */
  readonly note?: string;
  readonly category: string;
  readonly source: 'own' | 'file' | 'builtIn' | 'importer';
  /** Another way to use a function, which only a search shows. */
  readonly isVariant?: boolean;
  readonly entry: PaletteTask;
  readonly kind: TaskKind;
  readonly icon?: string;
  readonly description?: string;
  readonly helpUrl?: string;
  /** Those of the task that it makes. */
  readonly fields: JsonObject;
}

const SOURCES: readonly Item['source'][] = ['own', 'builtIn', 'file', 'importer'];
const FUNCTION_TYPES = ['do', 'action', 'condition', 'guard', 'waitUntil', 'async', 'coroutine', 'service'];
const QUESTION = /^(is|has|can|should|sees|hears|was|are)(?![a-z])/;

/** The user's own first. `files` are those that the file `from` could use as subtrees. */
export function itemsOf(palette: Palette, files: readonly string[], from: string): Item[] {
  const types = palette.tasks.map(itemOfType);
  const builtIn = (type: string): Item[] => types.filter(({ entry }) => entry.builtIn && entry.type === type);
  const functions = palette.functions.flatMap(({ name, meta }) => {
    // Nothing says what a function returns, so its name decides which use comes first.
    const usual = QUESTION.test(name) ? 'condition' : 'do';
    return [...new Set([usual, ...FUNCTION_TYPES])].flatMap(builtIn).map((item): Item => ({
      ...item,
      title: name,
      note: item.title,
      category: textIn(meta.category) ?? 'Your functions',
      source: 'own',
      isVariant: item.title !== usual,
      icon: textIn(meta.icon) ?? item.icon,
      description: textIn(meta.description) ?? item.description,
      helpUrl: textIn(meta.helpUrl) ?? item.helpUrl,
      fields: { ...item.fields, name, params: { run: { $fn: name } } },
    }));
  });
  const subtrees = builtIn('subtree').flatMap((item) =>
    files
      .filter((path) => path !== from)
      .map((path): Item => ({
        ...item,
        title: path,
        note: 'subtree',
        category: 'Other files',
        source: 'file',
        description: 'Runs that file here.',
        fields: { ...item.fields, ref: refTo(path, from) },
      })),
  );
  return [...types, ...functions, ...subtrees].sort((a, b) => SOURCES.indexOf(a.source) - SOURCES.indexOf(b.source));
}

/** Those that have every word, best first. The importers' types come last however well they match. */
export function search(items: readonly Item[], query: string): Item[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return items.filter(({ isVariant }) => !isVariant);
  const rankOf = (item: Item): number => {
    const title = item.title.toLowerCase();
    const has = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
    // Or a search for "guard" would list every function.
    if (item.isVariant && !(words.some((word) => title.includes(word)) && has(`${title} ${item.note}`))) return -1;
    const tests = [
      title === words.join(''),
      title.startsWith(words.join('')),
      has(title),
      has(`${title} ${item.note ?? ''}`),
    ];
    const rank = [...tests, has(`${title} ${item.category} ${item.description ?? ''}`)].indexOf(true);
    // Of the titles that begin with the query, the shortest comes first: `wait` before `waitUntil`.
    const length = rank === 1 ? title.length / 1000 : 0;
    return rank < 0 ? rank : rank + length + (item.isVariant ? 2.5 : 0) + (item.source === 'importer' ? 10 : 0);
  };
  return items
    .map((item) => ({ item, rank: rankOf(item) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}

function itemOfType(entry: PaletteTask): Item {
  const { type, kind, builtIn, meta } = entry;
  return {
    title: type,
    category: textIn(meta.category) ?? (builtIn ? 'Other' : 'Your tasks'),
    source: !builtIn ? 'own' : meta.category === 'MDSL' || meta.category === 'behavior3' ? 'importer' : 'builtIn',
    entry,
    kind,
    icon: textIn(meta.icon),
    description: textIn(meta.description),
    helpUrl: textIn(meta.helpUrl),
    fields: builtIn ? { type } : { type, kind },
  };
}
