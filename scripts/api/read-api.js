import { existsSync } from 'node:fs';
import ts from 'typescript';
import { entries } from '../entries.js';
import { docOf, Signatures } from './signatures.js';

/**
 * For each entry, its `exported` items, and the `unnamed` ones that they lead to and no entry exports.
 * An item is a name with its declarations. `problems` lists each `any`, and each export without a doc comment.
 */
export function readApi() {
  const files = entries.map((entry) => entry.files.import.types);
  if (!files.every(existsSync)) throw new Error('There are no declarations in dist/. Run `npm run build` first.');
  const program = ts.createProgram(files, { module: ts.ModuleKind.NodeNext, strict: true, types: [] });
  const checker = program.getTypeChecker();
  const signatures = new Signatures(program);
  const exportsOf = files.map((file) =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file))),
  );
  const listed = new Set(exportsOf.flat().map((alias) => signatures.resolve(alias)));
  const problems = [];

  function itemOf(symbol, name) {
    const declarations = symbol.declarations.map((node) => declarationOf(node, signatures));
    const texts = declarations.flatMap(({ text, members = [] }) => [text, ...members.map((member) => member.text)]);
    for (const text of texts) if (/(?<!['"])\bany\b/.test(text)) problems.push(`${name} has an \`any\`: ${text}`);
    return { name, declarations };
  }

  function exportOf(alias) {
    const symbol = signatures.resolve(alias);
    const item = itemOf(symbol, alias.name);
    if (!item.declarations[0].doc) problems.push(`${alias.name} is exported without a doc comment.`);
    const isValue = (symbol.flags & ts.SymbolFlags.Value) !== 0;
    return { ...item, isValue: isValue && !alias.declarations.some(ts.isTypeOnlyExportDeclaration) };
  }

  const byName = (a, b) => a.name.localeCompare(b.name, 'en');
  const api = entries.map((entry, index) => {
    const exported = exportsOf[index].map(exportOf);
    const unnamed = [];
    // Reading an item adds what it mentions to this set, so the loop reaches all of them.
    for (const symbol of signatures.mentioned) {
      if (!listed.has(symbol)) unnamed.push(itemOf(symbol, symbol.name));
      listed.add(symbol);
    }
    return { ...entry, exported: exported.sort(byName), unnamed: unnamed.sort(byName) };
  });
  return { api, problems };
}

/** For a class or an interface, `text` is what comes before its members. */
function declarationOf(node, signatures) {
  if (ts.isVariableDeclaration(node))
    return { doc: docOf(node.parent.parent), text: `const ${signatures.textOf(node)};` };
  if (!node.members)
    return { doc: docOf(node), text: signatures.textOf(node), commented: signatures.commentedTextOf(node) };

  const isPrivate = (member) => ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Private;
  const members = node.members
    .filter((member) => !isPrivate(member) || ts.isConstructorDeclaration(member))
    .map((member) => ({
      name: member.name?.getText() ?? '',
      doc: docOf(member),
      text: signatures.textOf(member),
      isInherited: signatures.isInherited(member),
    }));
  return { doc: docOf(node), text: signatures.textOf(node, node.members.pos - 1), members };
}
