// Rewrites a module in forms that minify better. A game's minifier leaves these alone, since it cannot
// know that no function here is a constructor, or is used by a module that loads before its own.
import ts from 'typescript';

const { factory } = ts;
const isExported = (statement) => statement.modifiers?.some(({ kind }) => kind === ts.SyntaxKind.ExportKeyword);

/** A TypeScript transformer, for a module whose types have been removed. */
export function shortForms(context) {
  const visit = (node) => {
    const visited = ts.visitEachChild(node, visit, context);
    if (ts.isBlock(visited)) return factory.updateBlock(visited, withArrowFunctions(visited.statements));
    if (ts.isSourceFile(visited)) return factory.updateSourceFile(visited, withArrowFunctions(visited.statements));
    return visited;
  };
  return (module) => visit(withNumbersInlined(module, context));
}

/** `function f() {}` becomes `const f = () => {}`. That is not hoisted, so they all go before the first statement that names a function, or returns. */
function withArrowFunctions(all) {
  const functions = all.filter(canBeArrow);
  if (functions.length === 0) return all;
  const names = new Set(all.filter(ts.isFunctionDeclaration).map(({ name }) => name?.text));
  const statements = all.filter((each) => !functions.includes(each));
  const firstUse = statements.findIndex(
    (each) => ts.isReturnStatement(each) || contains(each, (node) => ts.isIdentifier(node) && names.has(node.text)),
  );
  // Functions of like size have like shapes, and compress better side by side.
  functions.sort((a, b) => sizeOf(a) - sizeOf(b));
  statements.splice(firstUse < 0 ? statements.length : firstUse, 0, ...functions.map(asArrow));
  return statements;
}

function canBeArrow(statement) {
  if (!ts.isFunctionDeclaration(statement) || statement.asteriskToken) return false;
  const isPlain = (statement.modifiers ?? []).every(({ kind }) => kind === ts.SyntaxKind.ExportKeyword);
  const isOwnBinding = (node) =>
    node.kind === ts.SyntaxKind.ThisKeyword || (ts.isIdentifier(node) && node.text === 'arguments');
  return isPlain && !contains(statement, isOwnBinding);
}

function contains(node, test) {
  return test(node) || !!ts.forEachChild(node, (child) => contains(child, test));
}

function sizeOf(node) {
  let size = 1;
  ts.forEachChild(node, (child) => void (size += sizeOf(child)));
  return size;
}

function asArrow({ modifiers, name, parameters, body }) {
  const arrow = factory.createArrowFunction(undefined, undefined, parameters, undefined, undefined, body);
  const declaration = factory.createVariableDeclaration(name, undefined, undefined, arrow);
  return factory.createVariableStatement(
    modifiers,
    factory.createVariableDeclarationList([declaration], ts.NodeFlags.Const),
  );
}

/** A number in a constant that the module does not export, such as `const MAX_STEPS = 5000`, is put in where it is used. */
function withNumbersInlined(module, context) {
  const numbers = new Map();
  for (const statement of module.statements) {
    if (!ts.isVariableStatement(statement) || isExported(statement)) continue;
    const { flags, declarations } = statement.declarationList;
    for (const { name, initializer } of flags & ts.NodeFlags.Const ? declarations : []) {
      if (ts.isNumericLiteral(initializer) && /^[A-Z_]+$/.test(name.text)) numbers.set(name.text, initializer.text);
    }
  }
  // Only the operands of an operator, arguments and default values are certain to be uses, and not names of something else.
  const isUse = (node, parent) =>
    ts.isBinaryExpression(parent) ||
    ts.isTemplateSpan(parent) ||
    parent.arguments?.includes(node) ||
    parent.initializer === node;
  const inline = (parent) =>
    ts.visitEachChild(
      parent,
      (node) =>
        ts.isIdentifier(node) && numbers.has(node.text) && isUse(node, parent)
          ? factory.createNumericLiteral(numbers.get(node.text))
          : inline(node),
      context,
    );
  return numbers.size > 0 ? inline(module) : module;
}
