import { isPlainObject } from '../../runtime/common/plain-data';

const WIDTH = 120;
/** Deeper lines are not indented further, so that the text of a deep tree stays linear in its size. */
const MOST_INDENT = 80;
/** These never share a line with what holds them, so that a diff shows one task or variable for each line. */
const SPREAD = new Set(['children', 'variables', 'root']);

/** JSON text in which whatever fits on a line takes one line. The same data always gives the same text. */
export function printJson(data: unknown): string {
  const parts: string[] = [];
  // A variant has a line for each task that it overrides.
  const variant = isPlainObject(data) && 'extends' in data ? [data, data.override] : [];

  function print(value: unknown, indent: string, key: string | undefined): void {
    const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
    const isSpread = (key !== undefined && key !== 'root' && SPREAD.has(key)) || variant.includes(value);
    const members = typeof value === 'object' && value !== null ? Object.entries(value) : [];
    if (members.length === 0) return void parts.push(indent + label + JSON.stringify(value));
    const line = isSpread ? undefined : oneLine(value, WIDTH - indent.length - label.length - 1);
    if (line !== undefined) return void parts.push(indent + label + line);

    const isArray = Array.isArray(value);
    const inner = indent.length < MOST_INDENT ? `${indent}  ` : indent;
    parts.push(indent + label + (isArray ? '[' : '{'));
    for (let index = 0; index < members.length; index++) {
      parts.push(index === 0 ? '\n' : ',\n');
      print(members[index][1], inner, isArray ? undefined : members[index][0]);
    }
    parts.push(`\n${indent}${isArray ? ']' : '}'}`);
  }

  print(data, '', undefined);
  return `${parts.join('')}\n`;
}

/** Gives up as soon as there is no `room` left. */
function oneLine(value: unknown, room: number): string | undefined {
  if (room <= 0) return undefined;
  let text: string;
  if (typeof value !== 'object' || value === null) text = JSON.stringify(value);
  else {
    const isArray = Array.isArray(value);
    text = '';
    for (const [key, member] of Object.entries(value)) {
      if (SPREAD.has(key)) return undefined;
      text += (text === '' ? '' : ', ') + (isArray ? '' : `${JSON.stringify(key)}: `);
      const part = oneLine(member, room - text.length - 2);
      if (part === undefined) return undefined;
      text += part;
    }
    text = isArray ? `[${text}]` : text === '' ? '{}' : `{ ${text} }`;
  }
  return text.length <= room ? text : undefined;
}
