import { quote } from '../../runtime/common/text';
import type { Span } from './syntax';

/** `value` is what the token stands for. That of a `mistake` is the message. */
export interface Token extends Span {
  readonly kind: 'number' | 'text' | 'word' | 'quotedName' | 'sign' | 'mistake' | 'end';
  readonly value: string;
}

/** The words that are no names. */
export const KEYWORDS: readonly string[] = ['and', 'or', 'not', 'true', 'false', 'null'];

const WORD = String.raw`[\p{ID_Start}$_][\p{ID_Continue}$]*`;
const NUMBER = String.raw`(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?`;
const QUOTED = ['"', "'", '`'].map((mark) => String.raw`${mark}(?:[^${mark}\\]|\\.)*${mark}`).join('|');
const SIGN = String.raw`[=!]==|[<>=!]=|&&|\|\||\?\?|\?\.(?!\d)|\*\*|[-+*/]=|\S`;
const TOKEN = new RegExp(String.raw`(${NUMBER})([\p{ID_Continue}.]*)|(${WORD})|(${QUOTED})|${SIGN}`, 'gsu');
const ONLY_WORD = new RegExp(`^${WORD}$`, 'u');
const SIGNS = new Set('( ) [ ] . , ? : ! + - * / % < <= > >= == != && || ??'.split(' '));

const ASSIGNS = 'An expression changes nothing. To compare, write "==". To set a variable, use setVariable.';
const NOT_CLOSED = 'This quote is not closed.';
/** What to do about the signs that other languages have. */
const ADVICE = new Map([
  ...['=', '+=', '-=', '*=', '/='].map((sign) => [sign, ASSIGNS] as const),
  ...['"', "'", '`'].map((mark) => [mark, NOT_CLOSED] as const),
  ['===', 'Write "==", which is strict here.'],
  ['!==', 'Write "!=", which is strict here.'],
  ['?.', 'Write ".". A path through an unset value is unset.'],
  ['&', 'Write "and" or "&&".'],
  ['|', 'Write "or" or "||".'],
  ['**', 'There are no powers. Multiply, or use sqrt().'],
  ['^', 'There are no powers. Multiply, or use sqrt().'],
]);
const ESCAPES = new Map(Object.entries({ n: '\n', t: '\t', r: '\r', '\\': '\\', '"': '"', "'": "'", '`': '`' }));

/** The tokens of any text. The last one is its end. */
export function tokensOf(text: string): Token[] {
  const tokens = Array.from(text.matchAll(TOKEN), (match): Token => {
    const [kind, value] = readToken(match);
    return { kind, value, start: match.index, end: match.index + match[0].length };
  });
  return [...tokens, { kind: 'end', value: '', start: text.length, end: text.length }];
}

function readToken([all, number, afterNumber, word, quoted]: RegExpMatchArray): [Token['kind'], string] {
  if (number) return afterNumber ? ['mistake', `${quote(all)} is not a number.`] : ['number', number];
  if (word) return ['word', word];
  if (quoted) return readQuoted(quoted);
  return SIGNS.has(all) ? ['sign', all] : ['mistake', ADVICE.get(all) ?? `An expression cannot have ${quote(all)}.`];
}

function readQuoted(quoted: string): [Token['kind'], string] {
  let unknown: string | undefined;
  const value = quoted.slice(1, -1).replace(/\\(u[\da-fA-F]{4}|.)/gs, (escape, rest: string) => {
    if (rest.length > 1) return String.fromCharCode(parseInt(rest.slice(1), 16));
    return ESCAPES.get(rest) ?? (unknown ??= escape);
  });
  if (unknown) return ['mistake', `There is no escape ${quote(unknown)}. Write a backslash as "\\\\".`];
  return [quoted.startsWith('`') ? 'quotedName' : 'text', value];
}

/** A variable's name as an expression spells it: in backticks, if it is no identifier. */
export function spellName(name: string): string {
  return ONLY_WORD.test(name) && !KEYWORDS.includes(name) ? name : `\`${name.replace(/[`\\]/g, '\\$&')}\``;
}
