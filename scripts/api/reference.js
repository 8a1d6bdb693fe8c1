const NOTE = '<!-- Written by `npm run update:api` from the doc comments in src/. -->';

/** What each entry holds, and its page of the manual. */
const ABOUT = {
  ticktree: ['The builder, the manager, trees, variables, events and the base classes of tasks.', 'how-a-tree-runs'],
  testing: ['Runs one task or one tree in a unit test.', 'testing'],
  spatial: ['Movement and perception tasks.', 'spatial'],
  data: ['Tree files, the task registry and the importers.', 'tree-files'],
  debug: ['Recordings, explanations, warnings and diagrams.', 'debugging'],
  inspector: ['The live panel for web games.', 'inspector'],
};

export function indexPage(api) {
  const rows = api.map(({ name, specifier }) => `| [\`${specifier}\`](${name}.md) | ${ABOUT[name][0]} |`);
  return `# API reference

${NOTE}

| Import | Holds |
|---|---|
${rows.join('\n')}

A class lists only the members that it adds or describes anew: the rest are under the class that it extends.
Members whose names start with \`~\` exist only for the type checker, and are left out.

Each entry is there as an ES module and as CommonJS. The declarations need the ES2022 library, and those of
\`ticktree/inspector\` the DOM's too. None needs Node's types.
`;
}

export function referencePage({ name, specifier, exported, unnamed }) {
  const items = exported.map((item) => withHiddenBases(item, unnamed, [...exported, ...unnamed]));
  const merged = items.flatMap((item) => item.merged);
  const isClass = (item) => item.isValue && item.declarations[0].members;
  const groups = [
    ['Classes', items.filter(isClass)],
    ['Functions and constants', items.filter((item) => item.isValue && !isClass(item))],
    ['Types', items.filter((item) => !item.isValue)],
  ].filter(([, group]) => group.length > 0);

  const [about, guide] = ABOUT[name];
  const parts = [
    `# \`${specifier}\``,
    NOTE,
    `${about} See also [the manual](../${guide}.md) and [the other entries](README.md).`,
  ];
  const anchorOf = anchors(groups.flatMap(([title, group]) => [{ name: title }, ...group]));
  for (const [title, group] of groups)
    parts.push(`**${title}:** ${group.map((item) => `[${item.name}](#${anchorOf.get(item)})`).join(', ')}`);
  for (const [title, group] of groups) {
    parts.push(`## ${title}`);
    for (const item of group) parts.push(`### ${item.name}`, bodyOf(item));
  }
  const bodies = new Map(unnamed.filter((item) => !merged.includes(item)).map((item) => [item, bodyOf(item)]));
  // One that only a left-out member mentions would be of no use here.
  const isMentioned = (item) =>
    [...parts, ...bodies.values()].some(
      (text) => text !== bodies.get(item) && new RegExp(`\\b${item.name}\\b`).test(text),
    );
  const helpers = [...bodies.keys()].filter(isMentioned);
  if (helpers.length > 0) parts.push('## Not exported', 'The signatures above mention these. They cannot be imported.');
  for (const item of helpers) parts.push(`### ${item.name}`, bodies.get(item));
  return parts.join('\n\n');
}

/** `variable` and `Variable` would have one anchor, so the later gets a number, as on GitHub. */
function anchors(headings) {
  const counts = new Map();
  return new Map(
    headings.map((heading) => {
      const slug = heading.name.toLowerCase();
      const count = counts.get(slug) ?? 0;
      counts.set(slug, count + 1);
      return [heading, count > 0 ? `${slug}-${count}` : slug];
    }),
  );
}

/** Moves into a class the members of the unexported bases that only it extends, such as the builder's. */
function withHiddenBases(item, unnamed, all) {
  const EXTENDS = / extends (\w+)(<\w+>)?$/;
  const baseOf = ({ text, members }) => members && EXTENDS.exec(text)?.[1];
  let [own] = item.declarations;
  const merged = [];
  for (;;) {
    const base = unnamed.find(({ name }) => name === baseOf(own));
    if (!base || all.filter((other) => baseOf(other.declarations[0]) === base.name).length > 1) break;
    const [{ text, members }] = base.declarations;
    own = {
      ...own,
      text: own.text.replace(EXTENDS, EXTENDS.exec(text)?.[0] ?? ''),
      members: [...members, ...own.members],
    };
    merged.push(base);
  }
  return { ...item, declarations: item.declarations.with(0, own), merged };
}

function bodyOf({ declarations }) {
  const [{ doc, text, members }] = declarations;
  if (!members) {
    const code = declarations.map((declaration) => declaration.commented ?? declaration.text).join('\n');
    return `${doc}\n\n\`\`\`ts\n${code}\n\`\`\``;
  }
  const lines = [];
  const shown = members.filter(({ name, doc, isInherited }) => !/^('~|#)/.test(name) && (doc || !isInherited));
  for (const [index, member] of shown.entries()) {
    if (member.text.startsWith('private ')) continue;
    const signature = `\`${signatureOf(member.text)}\``;
    const isOverload = !member.doc && member.name && member.name === shown[index - 1]?.name;
    if (isOverload) lines.at(-1).signatures.push(signature);
    else lines.push({ signatures: [signature], doc: member.doc });
  }
  const list = lines.map(({ signatures, doc }) => `- ${[...signatures, doc].filter(Boolean).join('\\\n  ')}`);
  return `${doc}\n\n\`${text}\`\n\n${list.join('\n')}`;
}

/** Drops the underscores of a hook's unused parameters, and the semicolons that end nothing. */
function signatureOf(text) {
  return text
    .replace(/(?<=\(|, )_(?=\w+\??:)/g, '')
    .replace(/;( }|$)/g, '$1')
    .replaceAll('"', "'");
}
