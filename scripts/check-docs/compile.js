import { join, resolve } from 'node:path';
import ts from 'typescript';

/** Type-checks the samples in one program. The library's own files are only read: `npm run typecheck` checks those. */
export function compile(samples, folder, report) {
  const { config } = ts.readConfigFile(join(folder, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, folder);
  const files = samples.map(({ file }) => file);
  const program = ts.createProgram(files, { ...options, typeRoots: [resolve('node_modules/@types')] });
  for (const sample of samples) {
    const source = program.getSourceFile(sample.file);
    const diagnostics = [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)];
    for (const { start, messageText } of diagnostics) {
      const { line } = source.getLineAndCharacterOfPosition(start);
      report(sample.page, sample.line + 1 + line, ts.flattenDiagnosticMessageText(messageText, '\n'));
      sample.canRun = false;
    }
  }
}
