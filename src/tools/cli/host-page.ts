import { spawn } from 'node:child_process';
import { quote } from '../../runtime/common/text';
import { UsageError } from '../disk/usage-error';
import { type Arguments, type Option, type Terminal } from './command';
import { pageRoutes } from '../server/page-routes';
import type { Route } from '../server/reply';
import { ListenError, serve, type SiteOptions } from '../server/serve';

/** Those of every command that shows a page. */
export const PAGE_OPTIONS: Readonly<Record<string, Option>> = {
  port: { value: 'NUMBER', help: 'Listen on this port if it is free.' },
  'no-open': { help: 'Print the address, and open no browser.' },
};

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer' };

/** Serves a page with its own routes, prints the address and opens it. Resolves when the terminal's signal aborts. */
export async function hostPage(
  script: string,
  routes: Readonly<Record<string, Route>>,
  { values, flags }: Arguments,
  terminal: Terminal,
  { usualPort = 0, upgrade }: { usualPort?: number } & Pick<SiteOptions, 'upgrade'> = {},
): Promise<void> {
  const { port = String(usualPort) } = values;
  if (!/^\d+$/.test(port) || Number(port) > 65535) {
    throw new UsageError(`--port takes a number from 0 to 65535, not ${quote(port)}.`);
  }
  const all = new Map([...(await pageRoutes(script)), ...Object.entries(routes)]);
  const site = await serve(all, Number(port), { upgrade }).catch((error: unknown) => {
    throw error instanceof ListenError ? new UsageError(`${error.message} Choose another with --port.`) : error;
  });
  terminal.signal?.addEventListener('abort', site.close);
  if (terminal.signal?.aborted) site.close();
  if (Number(port) !== 0 && Number(port) !== site.port)
    terminal.err(`Port ${port} is taken, so this uses ${site.port}.\n`);
  terminal.out(`${site.url}\n`);
  terminal.err('Press Ctrl+C to stop.\n');
  if (!flags.has('no-open')) openBrowser(site.url, terminal);
  await site.closed;
}

function openBrowser(url: string, terminal: Terminal): void {
  const opener = process.env.BROWSER || (OPENERS[process.platform] ?? 'xdg-open');
  const complain = (): void => terminal.err('No browser could be opened. Open the address above yourself.\n');
  spawn(opener, [url], { stdio: 'ignore', detached: true })
    .on('error', complain)
    // Explorer exits with 1 even when it has worked.
    .on('exit', (code) => code && opener !== 'explorer' && complain())
    .unref();
}
