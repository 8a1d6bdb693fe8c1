import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { transform } from 'esbuild';

/** Gives esbuild Vite's `import text from './styles.css?inline'`. */
export const inlineCss = {
  name: 'inline-css',
  setup(build) {
    build.onResolve({ filter: /\.css\?inline$/ }, ({ path, resolveDir }) => ({
      path,
      namespace: 'inline-css',
      pluginData: join(resolveDir, path.replace('?inline', '')),
    }));
    build.onLoad({ filter: /./, namespace: 'inline-css' }, async ({ pluginData }) => {
      const { code } = await transform(await readFile(pluginData, 'utf8'), { loader: 'css', minify: true });
      return { contents: code, loader: 'text' };
    });
  },
};
