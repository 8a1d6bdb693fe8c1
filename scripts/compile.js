// Compiles the source for the package. Every bundle goes through it, since the command, the pages and both kinds of entry
// can meet in one program, and have to agree on the short names.
import { transformSync } from 'esbuild';
import ts from 'typescript';
import { shortForms } from './short-forms.js';
import { INSIDE, shortNames } from './short-names.js';
import { sourceProgram } from './source-program.js';

const { names, texts } = shortNames(sourceProgram({}));
const mangling = {
  mangleProps: new RegExp(`^(${[...names.keys()].join('|')})$`),
  mangleCache: Object.fromEntries(names),
};

// esbuild puts in the values of a `const enum` only within one bundle. Between modules that stay apart, each use would be a
// property read, and the engine's hottest code is full of them. TypeScript puts them in everywhere, and needs no global types for it.
const program = sourceProgram(
  { isolatedModules: false, target: ts.ScriptTarget.ESNext, noLib: true, types: [] },
  texts,
);

const compiled = new Map();

/** An esbuild plugin. */
export const compile = {
  name: 'compile',
  setup(build) {
    build.onLoad({ filter: /\.tsx?$/ }, ({ path }) => {
      const module = program.getSourceFile(path);
      if (!module) return undefined;
      const keep = (_, text) => compiled.set(module, finish(path, text));
      const after = INSIDE.test(path) ? [shortForms] : [];
      if (!compiled.has(module)) program.emit(module, keep, undefined, false, { after });
      return { contents: compiled.get(module), loader: 'js' };
    });
  },
};

function finish(path, code) {
  return INSIDE.test(path)
    ? transformSync(withoutTaskArguments(withStaticFields(code)), mangling).code
    : withStaticFields(code);
}

/**
 * The project's fields are assigned and not defined, so TypeScript turns a static field into a static block. React Native
 * cannot read those, and esbuild's way round them is large and slow: it also puts the class's #private members in WeakMaps.
 */
function withStaticFields(code) {
  return code.replace(/\bstatic \{\s*this\.(\w+) = (.*);\s*\}/g, 'static $1 = $2;');
}

/** TypeScript gives a class with fields a constructor that passes its arguments on. The base classes of tasks take none. */
function withoutTaskArguments(code) {
  const taskClass = /^(export )?class \w+ extends (Action|Composite|Conditional|Decorator|Service|Task) \{$[^]*?^\}/gm;
  return code.replace(taskClass, (text) => text.replace('super(...arguments)', 'super()'));
}
