// Gives the runtime's internal members short names in the build. A game's minifier cannot, since it does not know which
// members are internal. A name stays as it is if users, stored data or the language could know it.
import ts from 'typescript';
import { entrySources } from './entries.js';
import { findClashes, forEachNode } from './name-clashes.js';

/** What the main entry is made of. In these folders a name is changed wherever it stands. */
export const INSIDE = /src[\\/](runtime[\\/]|persistence[\\/]|behavior-manager)/;
/** The types of what another release may read: stored data, and what copies of the library in one program hand each other. */
const LASTING = /src\/(persistence\/snapshots\/(format|old\/)|runtime\/(common\/makers|definition\/param)\.ts)/;
const LETTERS = 'etsirnoalhcdufmpgbvywkxjqzETSIRNOALHCDUFMPGBVYWKXJQZ';

const isInside = (node) => INSIDE.test(node.getSourceFile().fileName);
const isMember = (node) =>
  ts.isClassElement(node) || ts.isTypeElement(node) || ts.isParameterPropertyDeclaration(node, node.parent);
const isHidden = (node) =>
  (node.name && ts.isPrivateIdentifier(node.name)) ||
  ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private ||
  ts.getJSDocTags(node).some(({ tagName }) => tagName.text === 'internal');

/**
 * Returns the short name of each internal member, and the text of the modules outside with those names put in. There a
 * name may have another meaning too, so it is only changed where it stands for a member from inside.
 */
export function shortNames(program) {
  const checker = program.getTypeChecker();
  const modules = program.getSourceFiles().filter((module) => !module.isDeclarationFile);
  const declared = new Set();
  const kept = knownNames(program, modules);
  const uses = new Map();
  for (const module of modules.filter(isInside)) {
    // The shortest names go to what the main entry uses most.
    const weight = /[\\/]rollback[\\/]/.test(module.fileName) ? 0 : 1;
    forEachNode(module, (node) => {
      if (isMember(node) && node.name && ts.isIdentifier(node.name)) declared.add(node.name.text);
      if (ts.isStringLiteralLike(node) && !ts.isIndexedAccessTypeNode(node.parent.parent)) kept.add(node.text);
      if (!namesAProperty(node)) return;
      uses.set(node.text, (uses.get(node.text) ?? 0) + weight);
      if (!kept.has(node.text) && declarationsOf(checker, node).some((each) => !isInside(each))) kept.add(node.text);
    });
  }
  const internal = [...declared].filter((name) => !kept.has(name) && name.length > 2);
  const pairs = [...LETTERS].flatMap((last) => [...LETTERS].map((first) => first + last));
  // Pairs of common letters come first, since they compress best.
  const rarityOf = ([first, last]) => LETTERS.indexOf(first) + LETTERS.indexOf(last);
  const short = [...LETTERS, ...pairs.sort((a, b) => rarityOf(a) - rarityOf(b))];
  const free = short.filter((name) => !uses.has(name));
  internal.sort((a, b) => (uses.get(b) ?? 0) - (uses.get(a) ?? 0));
  const clash = findClashes(checker, modules, new Set(internal));
  const names = new Map();
  for (const name of internal) {
    const taken = new Set([...names].flatMap(([other, itsName]) => (clash(name, other) ? itsName : [])));
    names.set(
      name,
      free.find((each) => !taken.has(each)),
    );
  }
  const outside = modules.filter((module) => !isInside(module));
  return { names, texts: new Map(outside.map((module) => [module.fileName, renamed(checker, module, names)])) };
}

/** The members of all types that an entry or a stored format leads to, and those of tasks, which are saved and subclassed. */
function knownNames(program, modules) {
  const checker = program.getTypeChecker();
  const names = new Set();
  const reached = new Set();
  const reach = (symbol) => {
    const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    for (const each of target?.declarations ?? []) if (!each.getSourceFile().isDeclarationFile) reached.add(each);
  };
  for (const path of Object.values(entrySources)) {
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path))).forEach(reach);
  }
  for (const module of modules) {
    forEachNode(module, (node) => {
      if (LASTING.test(module.fileName) && (ts.isTypeElement(node) || ts.isInterfaceDeclaration(node)))
        reached.add(node);
      if (!ts.isClassElement(node) || !node.name || !ts.isIdentifier(node.name)) return;
      if (!checker.getTypeAtLocation(node.parent).getProperty('onSave')) return;
      names.add(node.name.text);
      if (ts.isPropertyDeclaration(node) && node.type) reached.add(node.type);
    });
  }
  const visit = (node) => {
    if (ts.isBlock(node) || (isMember(node) && isHidden(node))) return;
    if (isInside(node) && (isMember(node) || ts.isObjectLiteralElement(node))) names.add(node.name?.getText());
    if (ts.isTypeReferenceNode(node)) reach(checker.getSymbolAtLocation(node.typeName));
    if (ts.isExpressionWithTypeArguments(node)) reach(checker.getSymbolAtLocation(node.expression));
    ts.forEachChild(node, visit);
  };
  // The loop also visits the declarations that it adds.
  for (const node of reached) visit(node);
  return names;
}

function renamed(checker, module, names) {
  let text = '';
  let end = 0;
  forEachNode(module, (node) => {
    if (!namesAProperty(node) || !names.has(node.text) || !declarationsOf(checker, node).some(isInside)) return;
    const { parent } = node;
    const isShorthand =
      ts.isShorthandPropertyAssignment(parent) || (ts.isBindingElement(parent) && !parent.propertyName);
    text += module.text.slice(end, node.getStart()) + names.get(node.text) + (isShorthand ? `: ${node.text}` : '');
    end = node.end;
  });
  return text + module.text.slice(end);
}

function namesAProperty(node) {
  const { parent } = node;
  if (!ts.isIdentifier(node)) return false;
  if (ts.isBindingElement(parent))
    return ts.isObjectBindingPattern(parent.parent) && node === (parent.propertyName ?? parent.name);
  return (
    node === parent.name &&
    (ts.isPropertyAccessExpression(parent) || ts.isObjectLiteralElement(parent) || ts.isClassElement(parent))
  );
}

/** Those of the member that a name reads, or else fills in or overrides. */
function declarationsOf(checker, node) {
  const { parent } = node;
  if (ts.isPropertyAccessExpression(parent)) return checker.getSymbolAtLocation(node)?.declarations ?? [];
  const holder = parent.parent;
  const types = ts.isBindingElement(parent)
    ? [checker.getTypeAtLocation(holder)]
    : ts.isObjectLiteralExpression(holder)
      ? [checker.getContextualType(holder) ?? []].flat()
      : (holder.heritageClauses ?? []).flatMap(({ types }) => types.map((type) => checker.getTypeAtLocation(type)));
  return types
    .flatMap((type) => (type.isUnion() ? type.types : type))
    .flatMap((type) => checker.getApparentType(type).getProperty(node.text)?.declarations ?? []);
}
