/** Members are sorted, so that moving one is no change. Overloads keep their order, which matters. */
function codeOf({ text, members }) {
  if (!members) return text;
  const sorted = members.toSorted((a, b) => a.name.localeCompare(b.name, 'en'));
  return `${text} {\n${sorted.map((member) => member.text).join('\n')}\n}`;
}

const blockOf = (items) =>
  `\`\`\`ts\n${items.map(({ declarations }) => declarations.map(codeOf).join('\n')).join('\n\n')}\n\`\`\``;

/** All that a user can reach from one entry, without comments. */
export function reportPage({ specifier, exported, unnamed }) {
  const sections = [
    ['Values', exported.filter((item) => item.isValue)],
    ['Types', exported.filter((item) => !item.isValue)],
    ['Reachable, but not exported', unnamed],
  ];
  return [
    `# API report: \`${specifier}\``,
    'Written by `npm run update:api`. A change here is a change to the public API.',
    ...sections.filter(([, items]) => items.length > 0).map(([title, items]) => `## ${title}\n\n${blockOf(items)}`),
  ].join('\n\n');
}
