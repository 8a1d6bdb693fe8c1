import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { TaskError } from 'ticktree';
import { expression, LoadError } from 'ticktree/data';
import { dice, evaluate, untyped } from './support';
import { values, writer } from './writer';

const MATH = 'min max abs floor ceil round'.split(' ');

test('expressions give what JavaScript gives, unless they refuse a NaN', () => {
  const texts = Array.from({ length: 2000 }, writer(dice(23))).filter((text) => text.length < 1500);
  const scope = { ...values, ...Object.fromEntries(MATH.map((name) => [name, Math[name]])) };
  const expected = runInNewContext(`[${texts.join(',\n')}]`, scope);
  let compared = 0;
  texts.forEach((text, index) => {
    const spelt = index % 2 ? text : text.replaceAll('&&', ' and ').replaceAll('||', ' or ');
    let result;
    try {
      result = evaluate(spelt, values);
    } catch (error) {
      // The part that it blames must be NaN in JavaScript too.
      const blamed = /": (.*) is NaN\.$/.exec(error.message)?.[1];
      if (blamed === undefined) throw error;
      const inJavaScript = blamed.replaceAll(' and ', '&&').replaceAll(' or ', '||');
      return expect(runInNewContext(inJavaScript, scope), text).toBeNaN();
    }
    expect(result, spelt).toBe(expected[index]);
    compared++;
  });
  expect(compared).toBeGreaterThan(1400);
});

test('any text loads or is refused with a column, and what loads only reads', () => {
  const roll = dice(5);
  const pieces = [
    ...'a b o s yes agent time n list constructor __proto__ toString min clamp distance not and or null 1 .5 1e "x"'.split(
      ' ',
    ),
    ...'( ) [ ] . , ? : ! - + * / % < <= == != = && || ?? " \' ` \\ ; { $ é'.split(' '),
    ...[' ', ' ', '\n', '\0', '\ud800', '😀'],
  ];
  const write = writer(roll);
  const before = structuredClone(values);
  const counts = { loaded: 0, refused: 0 };
  for (let round = 0; round < 4000; round++) {
    const junk = Array.from({ length: 1 + roll(round % 2 ? 6 : 2) }, () => pieces[roll(pieces.length)]).join('');
    const sound = round % 2 ? '' : write().slice(0, 1900);
    const at = roll(sound.length + 1);
    const text = sound.slice(0, at) + junk + sound.slice(at + roll(3));
    try {
      expression(text, untyped(values));
    } catch (error) {
      expect(error, text).toBeInstanceOf(LoadError);
      expect(Number(/^At column (\d+) of /.exec(error.message)[1]), text).toBeLessThanOrEqual(text.length + 1);
      counts.refused++;
      continue;
    }
    counts.loaded++;
    let result;
    try {
      result = evaluate(text, values);
    } catch (error) {
      expect(error, text).toBeInstanceOf(TaskError);
      expect(error.message, text).toMatch(/At column \d+ of |position|point/);
    }
    expect(typeof result === 'function' || Number.isNaN(result), text).toBe(false);
  }
  expect(values).toEqual(before);
  expect(Math.min(counts.loaded, counts.refused)).toBeGreaterThan(100);
});
