// What a game ships, minified and gzipped, for three ways of importing the packed package, with esbuild and with Vite.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as esbuild from 'esbuild';
import * as vite from 'vite';

// The limits keep the sizes from growing unnoticed.
const GAMES = [
  { from: 'ticktree', names: 'variable', limit: 2 },
  {
    from: 'ticktree/core',
    names: 'CoreBuilder, CoreManager, Sequence, Selector, Inverter, Repeat, Wait, Idle',
    limit: 28,
  },
  { from: 'ticktree', names: 'TreeBuilder, BehaviorManager', limit: 57 },
];

const BUNDLERS = {
  async esbuild(entry) {
    const { outputFiles } = await esbuild.build({ entryPoints: [entry], bundle: true, minify: true, write: false });
    return outputFiles[0].text;
  },
  async Vite(entry) {
    const build = { write: false, rollupOptions: { input: entry } };
    const { output } = await vite.build({ root: folder, configFile: false, logLevel: 'warn', build });
    return output[0].code;
  },
};

const folder = mkdtempSync(join(tmpdir(), 'ticktree-size-'));
try {
  const npm = (args, cwd) => execFileSync('npm', args, { cwd, stdio: 'pipe' });
  npm(['pack', '--ignore-scripts', '--pack-destination', folder]);
  const [tarball] = readdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  npm(['install', '--offline', '--no-audit', '--no-fund', `./${tarball}`], folder);

  for (const { from, names, limit } of GAMES) {
    const entry = join(folder, 'game.js');
    writeFileSync(entry, `import { ${names} } from '${from}';\nglobalThis.game = [${names}];\n`);
    console.log(`${names} from '${from}', at most ${limit} KB:`);
    for (const [name, bundle] of Object.entries(BUNDLERS)) {
      const kilobytes = gzipSync(await bundle(entry), { level: 9 }).length / 1024;
      console.log(`  ${kilobytes.toFixed(1)} KB with ${name}${kilobytes > limit ? ', which is over the limit' : ''}`);
      if (kilobytes > limit) process.exitCode = 1;
    }
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
