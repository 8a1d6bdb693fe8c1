// Makes the declarations that tsup bundled say what is true of the JavaScript.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { entries } from './entries.js';

// Shadows the global, so that a project with neither DOM nor Node types compiles.
const ABORT_SIGNAL = `
/** The platform's own, if the project has DOM or Node types. */
type AbortSignal = typeof globalThis extends { AbortSignal: { prototype: infer Signal } } ? Signal : { readonly aborted: boolean };
`;
// Stripping an internal constructor leaves a class that seems to have a public one without arguments.
const MADE_BY_THE_LIBRARY = /^declare class (BehaviorTree|TreeDefinition)\b.*\{$/gm;

const rewrite = (file, change) => writeFileSync(file, change(readFileSync(file, 'utf8')));

// The bundler drops the `type` from `export type { SomeClass }`, which would promise a value.
for (const { files } of entries) {
  const values = await import(pathToFileURL(files.import.default).href);
  const marked = (item) => (item.startsWith('type ') || item.split(' ').at(-1) in values ? item : `type ${item}`);
  for (const { types } of [files.import, files.require]) {
    rewrite(types, (text) =>
      text.replace(/(?<=^export \{ ).*(?= \})/gm, (list) => list.split(', ').map(marked).join(', ')),
    );
  }
}

for (const name of readdirSync('dist').filter((name) => /\.d\.c?ts$/.test(name))) {
  rewrite(
    `dist/${name}`,
    (text) =>
      text.replace(MADE_BY_THE_LIBRARY, '$&\n    private constructor();') +
      (/: AbortSignal\b/.test(text) ? ABORT_SIGNAL : ''),
  );
}
