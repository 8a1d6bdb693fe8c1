import { readFileSync } from 'node:fs';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));

/** The package's entry points: what a user imports, a short name, and the built files. */
export const entries = Object.entries(manifest.exports)
  .filter(([, files]) => files.import)
  .map(([path, files]) => ({
    specifier: manifest.name + path.slice(1),
    name: path.slice(2) || manifest.name,
    files,
  }));
