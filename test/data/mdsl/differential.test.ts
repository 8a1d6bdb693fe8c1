import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { BehaviourTree, convertMDSLToJSON } from 'mistreevous';
import { importMdsl } from 'ticktree/data';
import { afterEach, describe, expect, test } from 'vitest';
import { playOurs, playTheirs, randomMdsl } from './support';

const SEEDS = Number(process.env.MDSL_SEEDS ?? 400);

afterEach(() => BehaviourTree.unregisterAll());

test('random trees make the same calls as in mistreevous, in the same ticks', async () => {
  for (let seed = 0; seed < SEEDS; seed++) {
    const text = randomMdsl(seed);
    const json = convertMDSLToJSON(text);
    const input = [text, json, JSON.stringify(json)][seed % 3];
    expect(await playOurs(importMdsl(input), seed), `seed ${seed}: ${text}`).toEqual(await playTheirs(text, seed));
  }
}, 120_000);

test('subtrees stand in for registered ones, and a root of the file wins', async () => {
  const subtrees = { A: 'root { sequence { action [One] branch [B] } }', B: 'root { action [Shadowed] }' };
  for (const [name, text] of Object.entries(subtrees)) BehaviourTree.register(name, text);
  const text = 'root while(IsFine) { branch [A] } root [B] { action [Two] }';
  expect(await playOurs(importMdsl(text, { subtrees }), 1)).toEqual(await playTheirs(text, 1));
});

const FOLDER = new URL('../../../../shared/trees/mdsl/', import.meta.url);

describe.skipIf(!existsSync(FOLDER))('real files', () => {
  test('run as in mistreevous', async () => {
    const subtrees = { CookEggs: 'root { action [Fry] }' };
    BehaviourTree.register('CookEggs', subtrees.CookEggs);
    for (const file of readdirSync(FOLDER)) {
      const bytes = readFileSync(new URL(file, FOLDER));
      const json = file.endsWith('.json') ? JSON.parse(String(bytes)) : convertMDSLToJSON(String(bytes));
      const tests = JSON.stringify(json).matchAll(/(?:"condition",|"(?:while|until)":\{)"call":"([^"]+)"/g);
      const names = new Set(Array.from(tests, (match) => match[1]));
      const options = { isTest: (name: string) => names.has(name) };
      const definition = importMdsl(bytes, { file, subtrees });
      for (let seed = 0; seed < 8; seed++) {
        expect(await playOurs(definition, seed, options), file).toEqual(await playTheirs(json, seed, options));
      }
    }
  });
});
