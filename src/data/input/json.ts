import { createScanner, printParseErrorCode, visit } from 'jsonc-parser';
import { quote } from '../../runtime/common/text';
import { MAX_DEPTH } from '../../runtime/definition/task-spec';

/** A level of tasks takes up to three levels of JSON, and a param's value takes a few more. */
const MAX_NESTING = 3 * MAX_DEPTH + 100;
const TOO_DEEP = `This is nested too deeply: a tree may have ${MAX_DEPTH} levels. Make it flatter.`;

/** Where an object or array starts in the text, and where each of its members does. */
export interface Place {
  readonly offset: number;
  members?: Map<string, number>;
}

export interface JsonListener {
  /** A mistake after which reading goes on. */
  report(offset: number, message: string): void;
  /** A mistake after which nothing can be trusted. */
  fail(offset: number, message: string): never;
}

const SYNTAX_ERRORS: Readonly<Record<string, string>> = {
  InvalidSymbol: 'Expected text in straight double quotes, a finite number, true, false or null',
  InvalidNumberFormat: 'This number is not valid',
  PropertyNameExpected: 'Expected a name in double quotes',
  ValueExpected: 'Expected a value',
  ColonExpected: 'Expected ":"',
  CommaExpected: 'Expected ","',
  CloseBraceExpected: 'Expected "}"',
  CloseBracketExpected: 'Expected "]"',
  EndOfFileExpected: 'Expected the end of the file',
  UnexpectedEndOfComment: 'This comment is not closed. End it with "*/"',
  UnexpectedEndOfString: 'This string is not closed. End it with a double quote on the same line',
  UnexpectedEndOfNumber: 'This number is not complete',
  InvalidUnicode: 'A "\\u" needs four hexadecimal digits',
  InvalidEscapeCharacter: 'This string has an unknown escape. Write a backslash as "\\\\"',
  InvalidCharacter: 'This string has a control character. Write it as an escape, such as "\\t"',
};

/** Parses JSON with comments and trailing commas, and notes in `places` where everything was. */
export function parseJson(text: string, places: Map<object, Place>, { report, fail }: JsonListener): unknown {
  if (text.trim() === '') fail(0, 'The file is empty.');
  const open: { container: object; place: Place }[] = [];
  let result: unknown;
  let key = '';

  const note = (name: string, offset: number): void => {
    (open[open.length - 1].place.members ??= new Map()).set(name, offset);
  };
  const add = (value: unknown, offset: number): void => {
    const container = open.at(-1)?.container;
    if (container === undefined) result = value;
    else if (Array.isArray(container)) note(String(container.push(value) - 1), offset);
    else if (key !== '__proto__') (container as Record<string, unknown>)[key] = value;
    else Object.defineProperty(container, key, { value, enumerable: true, writable: true, configurable: true });
  };
  const begin = (container: object, offset: number): void => {
    if (open.length >= MAX_NESTING) fail(offset, TOO_DEEP);
    add(container, offset);
    const place = { offset };
    places.set(container, place);
    open.push({ container, place });
  };

  visit(
    text,
    {
      onObjectBegin: (offset) => begin({}, offset),
      onArrayBegin: (offset) => begin([], offset),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onLiteralValue: add,
      onObjectProperty(name, offset) {
        if (open.at(-1)?.place.members?.has(name)) report(offset, `${quote(name)} is given twice. Remove one.`);
        note((key = name), offset);
      },
      onError(code, offset, length) {
        const found = length === 0 ? 'the end of the file' : quote(text.slice(offset, offset + Math.min(length, 30)));
        fail(offset, `${SYNTAX_ERRORS[printParseErrorCode(code)] ?? 'This is not JSON'} (found ${found}).`);
      },
    },
    { allowTrailingComma: true },
  );
  return result;
}

/** Where a character of a member's value is in the file. The member's key is at `keyOffset`, and its value is a string. */
export function offsetInText(json: string, keyOffset: number, index: number): number {
  const scanner = createScanner(json, true);
  scanner.setPosition(keyOffset);
  // The key, the colon and the string.
  for (let token = 0; token < 3; token++) scanner.scan();
  let offset = scanner.getTokenOffset() + 1;
  for (let passed = 0; passed < index; passed++) offset += json[offset] !== '\\' ? 1 : json[offset + 1] === 'u' ? 6 : 2;
  return offset;
}

/** What is wrong with an object given in place of text, if anything. A part that is used twice is fine. */
export function shapeProblem(root: unknown): string | undefined {
  const OPEN = -1;
  const heights = new Map<object, number>();
  let problem: string | undefined;
  const measure = (value: unknown, depth: number): number => {
    if (problem !== undefined || typeof value !== 'object' || value === null) return 0;
    let height = heights.get(value);
    if (height === OPEN) problem = 'The object contains itself, so it is not a tree.';
    else if (depth + (height ?? 1) > MAX_NESTING) problem = TOO_DEEP;
    else if (height === undefined) {
      heights.set(value, OPEN);
      height = 1;
      for (const member of Object.values(value)) height = Math.max(height, 1 + measure(member, depth + 1));
      heights.set(value, height);
    }
    return height ?? 0;
  };
  measure(root, 0);
  return problem;
}
