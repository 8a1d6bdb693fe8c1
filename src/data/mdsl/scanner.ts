export interface Token {
  /** A mark is one of `{}[](),`. */
  readonly kind: 'word' | 'string' | 'mark' | 'end';
  /** As written, so a string has its quotes. */
  readonly text: string;
  readonly offset: number;
}

interface Listener {
  report(offset: number, message: string): void;
  stop(offset: number, message: string): never;
}

const MARKS = '{}[](),';
const NOT_SPACE = /\S/g;
const WORD_END = /[\s{}[\](),"]|\/\*/g;
const LINE_END = /[\r\n]/g;

/** Reads MDSL one token at a time, past spaces and comments. */
export class Scanner {
  /** The token that `take` returns next. */
  next: Token;
  readonly #text: string;
  readonly #listener: Listener;

  constructor(text: string, listener: Listener) {
    this.#text = text;
    this.#listener = listener;
    this.next = this.#scan(0);
  }

  take(): Token {
    const token = this.next;
    this.next = this.#scan(token.offset + token.text.length);
    return token;
  }

  /** Takes the next token if it is that mark or keyword. */
  skip(text: string): boolean {
    const isThere = this.next.text.toLowerCase() === text;
    if (isThere) this.take();
    return isThere;
  }

  #scan(from: number): Token {
    const text = this.#text;
    let offset = find(NOT_SPACE, text, from);
    while (startsComment(text, offset)) {
      const end = commentEnd(text, offset);
      if (end < 0) this.#listener.stop(offset, 'This comment is never closed. End it with */.');
      if (text[offset + 1] === '/') this.#listener.report(offset, 'MDSL has no // comments. Write /* … */.');
      offset = find(NOT_SPACE, text, end);
    }
    if (offset === text.length) return { kind: 'end', text: '', offset };
    if (MARKS.includes(text[offset])) return { kind: 'mark', text: text[offset], offset };
    if (text[offset] !== '"') return { kind: 'word', text: text.slice(offset, find(WORD_END, text, offset)), offset };
    let end = offset + 1;
    while (end < text.length && text[end] !== '"') end += text[end] === '\\' ? 2 : 1;
    if (end >= text.length) this.#listener.stop(offset, 'This string is never closed. End it with ".');
    return { kind: 'string', text: text.slice(offset, end + 1), offset };
  }
}

/** MDSL starts with a word, and JSON with a bracket. Either may have comments before that. */
export function looksLikeJson(text: string): boolean {
  let offset = find(NOT_SPACE, text, 0);
  while (startsComment(text, offset)) {
    const end = commentEnd(text, offset);
    if (end < 0) return false;
    offset = find(NOT_SPACE, text, end);
  }
  return text[offset] === '{' || text[offset] === '[';
}

function startsComment(text: string, offset: number): boolean {
  return text.startsWith('/*', offset) || text.startsWith('//', offset);
}

/** Negative if the comment is never closed. */
function commentEnd(text: string, offset: number): number {
  if (text[offset + 1] === '/') return find(LINE_END, text, offset);
  const close = text.indexOf('*/', offset + 2);
  return close < 0 ? close : close + 2;
}

function find(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.exec(text)?.index ?? text.length;
}
