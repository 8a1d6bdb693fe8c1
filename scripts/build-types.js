// Has TypeScript write the declarations of each module that the entries' types reach, into dist/types.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import ts from 'typescript';
import { entrySources } from './entries.js';
import { sourceProgram } from './source-program.js';

const FOLDER = 'dist/types';

const program = sourceProgram({ declaration: true, emitDeclarationOnly: true, outDir: FOLDER });
const options = program.getCompilerOptions();
const host = ts.createCompilerHost(options);

rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER, { recursive: true });

// The loop also visits the modules that it adds.
const modules = new Set(Object.values(entrySources).map((path) => program.getSourceFile(path)));
for (const module of modules) {
  const { diagnostics } = program.emit(module, (path, text) => {
    ts.sys.writeFile(path, text);
    for (const { fileName } of ts.preProcessFile(text).importedFiles) modules.add(importedBy(module, fileName));
  });
  if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, host));
}

function importedBy(module, specifier) {
  if (!specifier.startsWith('.'))
    throw new Error(
      `The public types reach ${module.fileName}, whose types need "${specifier}". Users do not have it.`,
    );
  const { resolvedModule } = ts.resolveModuleName(specifier, module.fileName, options, host);
  return program.getSourceFile(resolvedModule.resolvedFileName);
}

// As CommonJS, the declarations may import without file extensions, and both kinds of entry can share them.
writeFileSync(`${FOLDER}/package.json`, '{ "type": "commonjs" }\n');
for (const [name, source] of Object.entries(entrySources)) {
  const text = `export * from '${source.replace(/^src/, './types').replace(/\.ts$/, '.js')}';\n`;
  for (const extension of ['d.ts', 'd.cts']) writeFileSync(`dist/${name}.${extension}`, text);
}
