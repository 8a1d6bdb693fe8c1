// The project's fields are assigned and not defined, so compilers turn a static field into a static block. React Native
// cannot read those, and esbuild's way round them is large and slow: it also puts the class's #private members in WeakMaps.
import { readFileSync } from 'node:fs';
import { transformSync } from 'esbuild';

/** Turns each static block that only sets a field back into that field. */
export function withStaticFields(code) {
  return code.replace(/\bstatic \{\s*this\.(\w+) = (.*);\s*\}/g, 'static $1 = $2;');
}

/** An esbuild plugin. It keeps the runtime's static fields as they are written. */
export const staticFields = {
  name: 'static-fields',
  setup(build) {
    build.onLoad({ filter: /src[\\/]runtime[\\/].*\.ts$/ }, ({ path }) => {
      const source = readFileSync(path, 'utf8');
      if (!/^ +static /m.test(source) || /\bconst enum\b/.test(source)) return undefined;
      const tsconfigRaw = { compilerOptions: { useDefineForClassFields: false } };
      return { contents: withStaticFields(transformSync(source, { loader: 'ts', tsconfigRaw }).code), loader: 'js' };
    });
  },
};
