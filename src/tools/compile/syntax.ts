// Pieces of JavaScript. Text from a tree file reaches a module only through `literal`, `keyOf`, `memberOf` and `Names`.
import { printable } from '../../runtime/common/text';

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;
/** The most characters of a list on one line, without its indentation. */
const WIDTH = 90;

export function literal(value: string | number | boolean | null | undefined): string {
  if (typeof value !== 'string') return Object.is(value, -0) ? '-0' : String(value);
  const inner = JSON.stringify(value)
    .slice(1, -1)
    .replace(/\\.|'/g, (found) => (found === "'" ? "\\'" : found === '\\"' ? '"' : found));
  // A page may hold the module in a <script> element, and an editor may drop a byte order mark.
  return `'${printable(inner)
    .replace(/<(?=[/!]|script)/gi, '\\x3c')
    .replaceAll('\ufeff', '\\ufeff')}'`;
}

/** A key in an object literal. Without brackets, `__proto__` would set the prototype. */
export function keyOf(name: string): string {
  if (name === '__proto__') return `[${literal(name)}]`;
  return IDENTIFIER.test(name) ? name : literal(name);
}

export function memberOf(holder: string, name: string): string {
  return IDENTIFIER.test(name) ? `${holder}.${name}` : `${holder}[${literal(name)}]`;
}

/** No literal holds a line break, so this changes none. */
export function indent(code: string, levels = 1): string {
  const margin = '  '.repeat(levels);
  return margin + code.replaceAll('\n', `\n${margin}`);
}

/** On one line if that is short, and otherwise with a line for each item. */
export function list(open: string, items: readonly string[], close: string): string {
  const line = items.join(', ');
  if (open.length + line.length > WIDTH || line.includes('\n')) return lines(open, items, close);
  return close === '}' && items.length > 0 ? `${open} ${line} ${close}` : open + line + close;
}

export function lines(open: string, items: readonly string[], close: string): string {
  return items.length === 0 ? open + close : `${open}\n${items.map((item) => `${indent(item)},\n`).join('')}${close}`;
}

export function object(entries: readonly (readonly [key: string, code: string])[]): string {
  return list(
    '{',
    entries.map(([key, code]) => `${keyOf(key)}: ${code}`),
    '}',
  );
}

/** An object that is the last argument opens on the line of the call. */
export function call(callee: string, ...args: string[]): string {
  const hugs = args.at(-1)?.startsWith('{') && !args.slice(0, -1).some((arg) => arg.includes('\n'));
  return hugs ? `${callee}(${args.join(', ')})` : list(`${callee}(`, args, ')');
}

const RESERVED = `
  arguments async await break case catch class const continue debugger declare default delete do else enum eval export
  exports extends false finally for function if implements import in instanceof interface let module new null package
  private protected public require return static super switch this throw true try type typeof undefined var void while
  with yield Infinity Math NaN Object Promise`;

/** Hands out the names of a module's constants, each once. */
export class Names {
  private readonly taken: Set<string>;
  private readonly counts = new Map<string, number>();

  /** `fixed` are the names that the module uses as they are. */
  constructor(fixed: readonly string[]) {
    this.taken = new Set([...RESERVED.trim().split(/\s+/), ...fixed]);
  }

  /** A name in camel case that is as like `wish` as can be. That of a class starts with a capital. */
  take(wish: string, isClass = false): string {
    const words = wish.slice(0, 40).match(/[A-Za-z\d]+/g) ?? [];
    const joined = words.map((word) => word[0].toUpperCase() + word.slice(1)).join('');
    const capital = /^[A-Z]/.test(joined) ? joined : `Own${joined}`;
    const base = isClass ? capital : capital[0].toLowerCase() + capital.slice(1);
    let count = this.counts.get(base) ?? 1;
    let name = base;
    while (this.taken.has(name)) name = base + ++count;
    this.counts.set(base, count);
    this.taken.add(name);
    return name;
  }
}
