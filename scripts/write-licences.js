// Ships the licences of the libraries that are bundled into dist/, and of all that those depend on.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const bundled = new Set([
  'env-paths',
  'jsonc-parser',
  'valibot',
  'tinyglobby',
  'ws',
  'preact',
  'd3-hierarchy',
  'd3-zoom',
  'd3-selection',
]);

const notices = [];
for (const name of bundled) {
  const folder = join('node_modules', name);
  const { version, dependencies = {} } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  for (const dependency of Object.keys(dependencies)) if (!dependency.startsWith('@types/')) bundled.add(dependency);
  const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  if (!licence) throw new Error(`${name} has no licence file.`);
  notices.push(`${name} ${version}\n\n${readFileSync(join(folder, licence), 'utf8').trim()}\n`);
}
writeFileSync('dist/third-party-licences.txt', notices.join(`\n${'-'.repeat(80)}\n\n`));
