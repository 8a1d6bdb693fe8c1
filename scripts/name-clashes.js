// Two internal members can have the same short name if no object can have, or be asked for, both.
import ts from 'typescript';

export function forEachNode(node, visit) {
  ts.forEachChild(node, (child) => {
    visit(child);
    forEachNode(child, visit);
  });
}

/** Returns a test of whether two of `names` need different short names. */
export function findClashes(checker, modules, names) {
  /** The members of each type that has the member. */
  const neighbours = new Map([...names].map((name) => [name, new Set()]));
  /** These may be read from, or copied onto, an object whose whole type is not known. They clash with all others. */
  const loose = new Set();
  const seen = new Set();

  const membersOf = (type) =>
    type.isUnion()
      ? type.types.flatMap(membersOf)
      : checker
          .getApparentType(type)
          .getProperties()
          .filter(({ name }) => names.has(name));
  const noteTogether = (types) => {
    const members = types.flatMap(membersOf);
    for (const { name, flags } of members) {
      if (flags & ts.SymbolFlags.Optional) loose.add(name);
      for (const other of members) neighbours.get(name).add(other.name);
    }
  };
  const note = (type) => {
    if (!seen.has(type)) noteTogether([type]);
    seen.add(type);
  };
  const noteAsLoose = (node) => membersOf(checker.getTypeAtLocation(node)).forEach(({ name }) => loose.add(name));
  const noteRead = (holder, name) => {
    if (!names.has(name)) return;
    note(checker.getTypeAtLocation(holder));
    if (ts.isParenthesizedExpression(holder) && ts.isAsExpression(holder.expression)) loose.add(name);
  };

  for (const module of modules) {
    forEachNode(module, (node) => {
      if (ts.isClassLike(node)) {
        note(checker.getTypeOfSymbol(node.symbol));
        note(checker.getDeclaredTypeOfSymbol(node.symbol));
      } else if (ts.isInterfaceDeclaration(node) || ts.isObjectBindingPattern(node)) {
        note(checker.getTypeAtLocation(node));
      } else if (ts.isPropertyAccessExpression(node)) {
        noteRead(node.expression, node.name.text);
      } else if (ts.isObjectLiteralExpression(node)) {
        if (node.properties.some(ts.isSpreadAssignment)) noteAsLoose(node);
        else if (node.properties.some(({ name }) => names.has(name.text))) note(checker.getTypeAtLocation(node));
      } else if (ts.isAsExpression(node) && ts.isAsExpression(node.expression)) {
        // The value has the members of both types.
        noteTogether([node, node.expression.expression].map((each) => checker.getTypeAtLocation(each)));
      } else if (ts.isCallExpression(node) && node.expression.getText() === 'Object.assign') {
        node.arguments.slice(1).forEach(noteAsLoose);
      }
    });
  }
  return (a, b) => loose.has(a) || loose.has(b) || neighbours.get(a).has(b);
}
