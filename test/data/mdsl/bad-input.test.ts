import { convertMDSLToJSON } from 'mistreevous';
import { formatProblem, importMdsl, loadTree, saveTree } from 'ticktree/data';
import { describe, expect, test } from 'vitest';
import { problemsOf, randomMdsl, run, seeded } from './support';

const linesOf = (input, options?) => problemsOf(input, options).map(formatProblem);
const agent = { Ok: () => true, Go: () => 'success' };

function warningsOf(input) {
  const warnings: string[] = [];
  importMdsl(input, { onWarning: (warning) => warnings.push(formatProblem(warning)) });
  return warnings;
}

describe('mistakes', () => {
  test('in text are all reported, with positions and near names', () => {
    const text = ['root {', '  sequnce {', '    action [Go, fast]', '    flip whle(Ok) { wait [5, 1] }', '  }', '}'];
    expect(linesOf(text.join('\r\n'), { file: 'a.mdsl' })).toEqual([
      'a.mdsl:2:3: There is no node "sequnce". Did you mean "sequence"?',
      expect.stringContaining('a.mdsl:3:17: "fast" is not a value.'),
      'a.mdsl:4:10: There is no attribute "whle". Did you mean "while"?',
      'a.mdsl:4:21: The range from 5 to 1 is backwards. Swap its ends.',
    ]);
  });

  test('in JSON are all reported, with positions and paths', () => {
    const text =
      '{ "type": "root", "type": "root", "child": { "type": "all", "children": [\n{ "type": "wiat" },\n{ "type": "action" }, 3] } }';
    expect(linesOf(text)).toEqual([
      expect.stringMatching(/^line 1, column 19: .*"type"/),
      expect.stringMatching(
        /^line 2, column \d+: \$.child.children\[0\]: There is no node "wiat". Did you mean "wait"/,
      ),
      expect.stringMatching(/^line 3, column 1: \$.child.children\[1\]: "call" is missing/),
      expect.stringMatching(/^line 3, column 23: .*Expected a node/),
    ]);
  });

  test.each([
    ['', /no main root/],
    ['root [A] { wait }', /no main root/],
    ['root { wait } root { wait }', /Name this one/],
    ['root { wait } root [A] { wait } root [A] { wait }', /Two roots are named "A"/],
    ['root { branch [A] } root [A] { branch [B] } root [B] { flip { branch [A] } }', /cycle: "A" > "B" > "A"/],
    ['root { root { wait } }', /cannot be inside/],
    ['wait', /outside any root/],
    ['root { wait wait }', /one child, not 2/],
    ['root { all { } }', /no child/],
    ['root { wait', /never closed/],
    ['root { wait } }', /Expected a node/],
    ['root { all { action [Go action [Go] } }', /"\[" is never closed/],
    ['root { action [Go, "a] }', /string is never closed/],
    ['root { wait } /* a', /comment is never closed/],
    ['// hello\nroot { wait }', /no \/\/ comments/],
    ['root { action ["Go"] }', /without quotes/],
    ['root { action [Go 1] }', /comma/],
    ['root { wait [1.5] }', /whole number/],
    ['root { lotto [1] { wait wait } }', /2, not 1/],
    ['root { wait step(A) step(B) }', /twice/],
    ['root { wait while(A) then win }', /"succeed" or "fail"/],
    ['root { branch [A] entry(B) }', /takes no guards/],
    ['root { constructor }', /no node "constructor"/],
  ])('%s has one', (text, message) => expect(linesOf(text)).toEqual([expect.stringMatching(message)]));

  test('in a supplied subtree name it', () => {
    expect(linesOf('root { branch [A] }', { subtrees: { A: 'root { wiat }' } })[0]).toMatch(/^subtrees.A:1:8: /);
  });

  test('in a saved file are found when it is loaded', () => {
    const text = saveTree(importMdsl('root { wait [123] }')).replace(/"duration": 123/, '"duration": "long"');
    expect(() => loadTree(text)).toThrow(/whole number/);
  });
});

test('what is ignored or missing gets a warning', () => {
  expect(
    warningsOf('root { all { branch [Eat] branch [Eet] } }\nroot [Eat] while(Ok) { wait }\nroot [Nap] { wait }'),
  ).toEqual([
    expect.stringMatching(/^line 1, column 27: No root is named "Eet".*Did you mean "Eat"/),
    expect.stringMatching(/^line 2.*ignores the guards/),
    expect.stringMatching(/^line 3.*never used/),
  ]);
  expect(warningsOf({ type: 'root', child: { type: 'wait', duraton: 1 } })).toEqual([
    '$.child: The unknown field "duraton" is ignored. Did you mean "duration"?',
  ]);
});

describe('messy input', () => {
  test('gives the same tree', () => {
    const text = 'root {\n/* one\ntwo */ branch [__proto__] }\nroot [__proto__] { action [歩く, "ü 🙂"] }';
    const json = `// roots\n${JSON.stringify(convertMDSLToJSON(text)).replace(/]$/, ',]')}`;
    const utf16 = Buffer.from(`\ufeff${text}`, 'utf16le');
    for (const input of [`\ufeff${text}`, text.replaceAll('\n', '\r\n'), Buffer.from(text), utf16, json]) {
      expect(saveTree(importMdsl(input))).toBe(saveTree(importMdsl(text)));
    }
  });

  test('a string keeps what looks like a comment', () => {
    expect(importMdsl('root { action [Say, "a /* b */"] }').root.options.args).toEqual(['a /* b */']);
  });

  test('gives a tree that saves, or a LoadError', () => {
    const { below, pick } = seeded(1);
    const scraps = [
      '',
      ' ',
      '{',
      '}',
      '[',
      ']',
      '(',
      ',',
      '"',
      '/*',
      '\\',
      ' root ',
      ' then ',
      'null',
      '-1',
      '{}',
      '[]',
      '$',
    ];
    const junk = [null, 0, -1, '', 'root', 'branch', 'A', [], [null], {}, { $: 1 }, true];
    let refused = 0;
    for (let seed = 0; seed < 1500; seed++) {
      let text = randomMdsl(seed % 50);
      if (seed % 2) {
        text = JSON.stringify(convertMDSLToJSON(text), (_, value) => (below(60) === 0 ? pick(junk) : value));
      }
      for (let edits = below(3); edits > 0; edits--) {
        const at = below(text.length);
        text = text.slice(0, at) + pick(scraps) + text.slice(at + below(8));
      }
      if (problemsOf(text).length > 0) refused++;
      else loadTree(saveTree(importMdsl(text)));
    }
    expect(refused).toBeGreaterThan(500);
    expect(refused).toBeLessThan(1400);
  }, 60_000);
});

describe('limits', () => {
  const nested = (levels: number) =>
    `root { ${'succeed while(Ok) { '.repeat(levels - 1)} action [Go] ${'}'.repeat(levels)}`;
  const chain = (length: number, body: (next: string) => string) =>
    `root { branch [R0] } root [R${length}] { action [Go] }` +
    Array.from({ length }, (_, index) => `root [R${index}] { ${body(`branch [R${index + 1}]`)} }`).join('\n');

  test('500 levels run and save, and more are refused', () => {
    expect(run(loadTree(saveTree(importMdsl(nested(500)))), agent).tree.status).toBe('success');
    for (const text of [nested(501), nested(50_000), 'a { '.repeat(900), chain(600, (next) => `flip { ${next} }`)]) {
      expect(linesOf(text).at(-1)).toMatch(/over 500 levels/);
    }
  });

  test('100,000 tasks run, and more are refused', () => {
    const wide = (tasks: number) => `root { sequence { ${'action [Go] '.repeat(tasks - 1)} } }`;
    expect(run(importMdsl(wide(100_000)), agent).tree.status).toBe('success');
    expect(linesOf(wide(100_001))).toEqual([expect.stringMatching(/over 100000 tasks/)]);
  }, 60_000);

  test('branches that double 200 times are refused', () => {
    expect(linesOf(chain(200, (next) => `all { ${next} ${next} }`))).toEqual([
      expect.stringMatching(/over 100000 tasks/),
    ]);
  });

  test('a long chain of branches is one task', () => {
    expect(importMdsl(chain(20_000, (next) => next)).root.options.call).toBe('Go');
  }, 60_000);

  test('an object that contains itself is refused', () => {
    const flip = { type: 'flip', child: {} };
    flip.child = flip;
    expect(problemsOf({ type: 'root', child: flip })).toHaveLength(1);
  });

  test('reading stops after 1000 problems', () => {
    expect(linesOf('x '.repeat(1_000_000)).at(-1)).toMatch(/after 1000 problems/);
  });
});
