import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix, sep } from 'node:path';

/** Every file must match one of these, and each of these some file. */
const SHIPPED = [
  /^package\.json$/,
  /^README\.md$/,
  /^CHANGELOG\.md$/,
  /^LICENSE$/,
  /^dist\/[\w-]+\.(js|cjs|d\.ts|d\.cts)$/,
  /^dist\/(runtime|persistence|spatial)\/[\w/-]+\.js$/,
  /^dist\/types\/[\w/-]+\.d\.ts$/,
  /^dist\/types\/package\.json$/,
  /^dist\/pages\/editor\.js$/,
  /^dist\/pages\/live\.js$/,
  /^dist\/pages\/viewer\.js$/,
  /^dist\/third-party-licences\.txt$/,
  // The help links of the editor and the viewer lead to the manual.
  /^docs\/[\w-]+\.md$/,
  /^docs\/api\/\w+\.md$/,
  /^docs\/images\/[\w-]+\.png$/,
  /^schema\/tree\.schema\.json$/,
];

const pathsIn = (value) =>
  typeof value === 'string' ? [posix.normalize(value)] : Object.values(value).flatMap(pathsIn);
const expectNone = (items, what) => assert.ok(items.length === 0, `${what}: ${items.join(', ')}`);

export function checkContents(project) {
  const root = project.at('node_modules/ticktree');
  const files = readdirSync(root, { recursive: true })
    .filter((path) => statSync(join(root, path)).isFile())
    .map((path) => path.replaceAll(sep, '/'));
  expectNone(
    files.filter((file) => !SHIPPED.some((pattern) => pattern.test(file))),
    'Users do not need',
  );
  expectNone(
    SHIPPED.filter((pattern) => !files.some((file) => pattern.test(file))),
    'No file matches',
  );

  const { exports, bin, main, module, types } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  expectNone(
    pathsIn([exports, bin, main, module, types]).filter((path) => !files.includes(path)),
    'Named in package.json, but missing',
  );
  expectNone(
    readdirSync(project.at('node_modules')).filter((name) => !/^(\.|ticktree$)/.test(name)),
    'Installed with the package',
  );
}
