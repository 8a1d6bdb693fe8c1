// Random expressions, and the variables that they name.
export const values = { a: 7, b: -2.5, c: 0, yes: true, no: false, s: 'ab', t: 'b', o: { n: 3, list: [0.1, 4] } };

/** Well-typed texts with few brackets, so that precedence decides. Each is JavaScript too. */
export function writer(roll) {
  const pick = (...choices) => choices[roll(choices.length)];
  const chain = (operand, ...operators) =>
    Array.from({ length: 1 + roll(3) }, operand).reduce((text, next) => {
      const gap = next.startsWith('-') ? ' ' : pick('', ' ');
      return `${text}${pick('', ' ')}${pick(...operators)}${gap}${next}`;
    });
  const number = (depth) => chain(() => factor(depth), '+', '-', '*', '/', '%');
  const factor = (depth) =>
    pick(
      () => pick('a', 'b', 'c', '-a', '- -b', 'o.n', 'o.list[1]', 'o["list"][c]'),
      () => pick('1', '2', '-3', '0.5', '1e2', '.25'),
      ...(depth > 0
        ? [
            () => `${pick('', '-')}(${anyNumber(depth - 1)})`,
            () => `${pick('min', 'max')}(${anyNumber(depth - 1)}, ${factor(0)})`,
            () => `${pick('abs', 'floor', 'ceil', 'round')}(${number(depth - 1)})`,
          ]
        : []),
    )();
  const anyNumber = (depth) =>
    pick(
      () => number(depth),
      () => `${truth(depth)} ? ${number(depth)} : ${anyNumber(Math.max(0, depth - 1))}`,
      () => `${pick('null', 'c')} ?? ${number(depth)}`,
      () => chain(() => number(0), '&&', '||'),
    )();
  const ordering = (depth) => `${number(depth)} ${pick('<', '<=', '>', '>=')} ${number(depth)}`;
  const test = (depth) =>
    pick(
      () => pick('yes', 'no', '!yes', '!!no', 'true', '!c'),
      () => `${pick('s', 't', '"b"')} ${pick('<', '<=', '>', '>=', '==', '!=')} ${pick('s', "'b'")}`,
      () => ordering(depth),
      () => `${number(depth)} ${pick('==', '!=')} ${number(0)}`,
      () => `${ordering(0)} ${pick('==', '!=')} ${ordering(0)}`,
      ...(depth > 0 ? [() => `${pick('', '!')}(${truth(depth - 1)})`] : []),
    )();
  const truth = (depth) => chain(() => test(depth), '&&', '||');
  return () => pick(anyNumber, truth)(roll(3));
}
