import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { CompilerState, Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { entries } from '../entries.js';

const OFF = { logLevel: 'none' };

function configOf({ name, files }, folder) {
  return ExtractorConfig.prepare({
    packageJsonFullPath: resolve('package.json'),
    configObject: {
      projectFolder: resolve('.'),
      mainEntryPointFilePath: files.import.types,
      compiler: { tsconfigFilePath: 'scripts/api/tsconfig.json' },
      newlineKind: 'lf',
      apiReport: {
        enabled: true,
        reportFileName: name,
        reportFolder: folder,
        reportTempFolder: folder,
        // A builder method's options are the params of a class that is not exported, and they are public too.
        includeForgottenExports: true,
      },
      messages: {
        compilerMessageReporting: { default: { logLevel: 'error' } },
        extractorMessageReporting: {
          default: { logLevel: 'error' },
          'ae-forgotten-export': OFF,
          'ae-missing-release-tag': OFF,
          'ae-undocumented': OFF,
        },
      },
    },
  });
}

/**
 * Has API Extractor write a report for each entry into a scratch folder, and returns the problems of the public types:
 * its errors, each `any`, and each export without a doc comment.
 */
export function findProblems(folder) {
  const configs = entries.map((entry) => configOf(entry, folder));
  const additionalEntryPoints = configs.map((config) => config.mainEntryPointFilePath);
  const compilerState = CompilerState.create(configs[0], { additionalEntryPoints });
  const problems = [];
  function messageCallback(message) {
    if (message.logLevel === 'error') problems.push(message.formatMessageWithLocation('.'));
    message.handled = true;
  }
  for (const config of configs) Extractor.invoke(config, { localBuild: true, compilerState, messageCallback });

  for (const { name } of entries) {
    const report = readFileSync(join(folder, `${name}.api.md`), 'utf8');
    for (const [line] of report.matchAll(/^.*(?<!['"])\bany\b.*/gm)) problems.push(`It has an \`any\`: ${line.trim()}`);
    for (const [, line, item] of report.matchAll(/\(undocumented\)\n(export (?:abstract )?\w+ (\w+).*)/g)) {
      // An overload, or a type named like a constant, shares the comment of the first declaration.
      const isShared = new RegExp(`@public\\nexport \\w+ ${item}\\b`).test(report);
      if (!isShared) problems.push(`It is exported without a doc comment: ${line}`);
    }
  }
  return problems;
}
