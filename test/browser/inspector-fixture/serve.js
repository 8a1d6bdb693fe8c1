import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { inlineCss } from '../../../scripts/inline-css.js';

// The page's own styles are as intrusive as they can be, and its policy allows nothing inline.
const POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; require-trusted-types-for 'script'";
const HTML =
  '<!doctype html><title>Game</title><link rel="stylesheet" href="/page.css"><main></main><button class="button">Game</button><script type="module" src="/page.js"></script>';
const CSS = `* { margin: 0; letter-spacing: 5px !important; font: italic 30px serif; --text: red; --tone: red; direction: rtl }
  main { position: fixed; inset: 0 } main > * { padding: 40px; text-transform: uppercase }`;

/** Serves page.js on loopback. */
export async function serveFixture() {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL('page.js', import.meta.url))],
    bundle: true,
    write: false,
    format: 'esm',
    target: 'es2022',
    mainFields: ['module', 'main'],
    tsconfig: fileURLToPath(new URL('../../../tsconfig.json', import.meta.url)),
    plugins: [inlineCss],
  });
  const files = {
    '/': ['text/html', HTML],
    '/page.css': ['text/css', CSS],
    '/page.js': ['text/javascript', outputFiles[0].text],
  };
  const server = createServer((request, response) => {
    const [type, body] = files[request.url] ?? [];
    if (!type) return response.writeHead(204).end();
    response.writeHead(200, { 'content-type': `${type}; charset=utf-8`, 'content-security-policy': POLICY }).end(body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close().closeAllConnections() };
}
