import { readFileSync } from 'node:fs';
import MarkdownIt from 'markdown-it';

const markdown = new MarkdownIt({ html: true });

/** A page's fenced blocks, links and pieces of text, each with its line, and the anchors that GitHub gives it. */
export function readPage(path) {
  const text = readFileSync(path, 'utf8');
  const tokens = markdown.parse(text, {});
  const page = { path, blocks: [], links: [], pieces: [], anchors: new Set() };
  for (const [, id] of text.matchAll(/<a id="([^"]+)">/g)) page.anchors.add(id);
  let line = 1;
  let paragraph = '';
  tokens.forEach((token, index) => {
    // A table's cells have no line of their own, so they keep that of their row.
    if (token.map) line = token.map[0] + 1;
    if (token.type === 'fence') page.blocks.push({ ...blockOf(token, tokens[index + 1]), paragraph });
    if (token.type === 'heading_open') addAnchor(page.anchors, tokens[index + 1]);
    if (token.type === 'inline') {
      page.links.push(...linksOf(token, line));
      paragraph = token.content;
    }
    for (const piece of piecesOf(token, line)) page.pieces.push({ ...piece, paragraph });
  });
  return page;
}

function blockOf(fence, next) {
  const hasOutput = next?.type === 'fence' && next.info === 'text';
  return {
    language: fence.info.trim(),
    code: fence.content,
    line: fence.map[0] + 1,
    output: hasOutput ? { text: next.content, line: next.map[0] + 1 } : undefined,
  };
}

function addAnchor(anchors, heading) {
  const words = heading.children.filter(({ type }) => type === 'text' || type === 'code_inline');
  const slug = words
    .map(({ content }) => content.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, ''))
    .join('')
    .replaceAll(' ', '-');
  let anchor = slug;
  for (let copy = 1; anchors.has(anchor); copy++) anchor = `${slug}-${copy}`;
  anchors.add(anchor);
}

function* linksOf(inline, line) {
  for (const child of inline.children) {
    if (child.type === 'softbreak' || child.type === 'hardbreak') line++;
    if (child.type === 'link_open') yield { target: child.attrGet('href'), line };
    if (child.type === 'image') yield { target: child.attrGet('src'), line };
  }
}

/** Each line of a block, and each run of text or of code in a paragraph, a heading or a cell. */
function* piecesOf(token, line) {
  if (token.type !== 'inline') {
    const first = token.type === 'fence' ? line + 1 : line;
    yield* token.content.split('\n').map((text, index) => ({ text, line: first + index, isCode: true }));
    return;
  }
  for (const child of token.children) {
    if (child.type === 'softbreak' || child.type === 'hardbreak') line++;
    else yield { text: child.content, line, isCode: child.type === 'code_inline' };
  }
}
