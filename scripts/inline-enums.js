// esbuild puts in the values of a `const enum` only within one bundle. Between modules that stay apart, each use would
// be a property read, and the engine's hottest code is full of them. TypeScript puts the values in everywhere.
import ts from 'typescript';
import { sourceProgram } from './source-program.js';
import { withStaticFields } from './static-fields.js';

/** An esbuild plugin. It has TypeScript compile the modules that name a `const enum`, and leaves the rest to esbuild. */
export const inlineEnums = {
  name: 'inline-enums',
  setup(build) {
    // The values of enums depend on no global types, which take long to read.
    const program = sourceProgram({ isolatedModules: false, target: ts.ScriptTarget.ESNext, noLib: true, types: [] });
    const enums = program
      .getSourceFiles()
      .flatMap(({ statements }) => statements.filter(ts.isEnumDeclaration).map(({ name }) => name.text));
    const namesAnEnum = new RegExp(`\\b(${enums.join('|')})\\b`);

    build.onLoad({ filter: /\.tsx?$/ }, ({ path }) => {
      const module = program.getSourceFile(path);
      if (!namesAnEnum.test(module.text)) return undefined;
      let contents;
      program.emit(module, (_, text) => (contents = withStaticFields(text)));
      return { contents, loader: 'js' };
    });
  },
};
