// The code of the small modules around a compiled tree. module-ids.ts says what each is for.
//
// Vite runs a changed module again, and at their next import also all that lead to it, up to one that accepts it. So
// `entry` and `shared` accept the two modules that change. Otherwise saving a tree would make every task's class anew.
import { idOf, type Part } from './module-ids';

/** How these modules import the other parts of their own file. */
export const PART_PREFIX = 'ticktree-part:';

/** A page or a worker sends this with the id of a module that it has run, and that stands for a mistake. */
export const MISTAKE_EVENT = 'ticktree:mistake';
/** A worker or a server cannot load itself again, and sends this with the file whose mistake kept it from starting. */
export const RESTART_EVENT = 'ticktree:restart';

const part = (name: Part): string => JSON.stringify(PART_PREFIX + name);

/** Vite 7's module runner names an updated module by its id, and not by the URL that Vite writes into the first call. */
function acceptCode(name: Part, file: string, callback: string): string {
  return `import.meta.hot.accept(${part(name)}, ${callback});
import.meta.hot['accept'](${JSON.stringify(idOf(name, file))}, ${callback});`;
}

/** For a build or a test. `isShared` if the tasks import this tree. */
export function entryCode(isShared: boolean): string {
  if (!isShared) return `export { default, variables, events } from ${part('compiled')};`;
  return `import { addKeys } from ${part('shared')};
import { variables, events } from ${part('compiled')};
export { variables, events } from ${part('shared')};
export { default } from ${part('compiled')};
addKeys({ variables, events });
`;
}

/** `path` is the name by which the game knows the file. With `hasEditor`, the game offers its managers on Vite's socket. */
export function hotEntryCode(file: string, path: string, hasEditor: boolean): string {
  return `import { addKeys } from ${part('shared')};
import * as compiled from ${part('compiled')};
import { hotReload } from 'ticktree/hot';
export { variables, events } from ${part('shared')};
${hasEditor ? 'hotReload.link.connect(import.meta.hot);' : ''}
const path = ${JSON.stringify(path)};
let definition;
export { definition as default };
function use(module) {
  addKeys(module);
  definition = module.default;
  hotReload.files.publish({ path, parts: module.parts }, definition);
}
function update(module) {
  if (!module?.default) return hotReload.files.refuse(path, module?.mistake ?? 'Its module threw. See the console of the game.');
  // A game that a mistake kept from starting has to be loaded again.
  if (definition) use(module);
  else if (globalThis.location?.reload) location.reload();
  else import.meta.hot.send(${JSON.stringify(RESTART_EVENT)}, { file: ${JSON.stringify(file)} });
}
${acceptCode('compiled', file, 'update')}
if (!compiled.default) throw new Error(compiled.mistake);
use(compiled);
`;
}

/** Added to a compiled module: the paths of its subtrees and bases, by which the editor finds the agents that run them. */
export function partsCode(paths: readonly string[]): string {
  return `const $parts = ${JSON.stringify(paths)};\nexport { $parts as parts };\n`;
}

/** Its objects stay the same, so that a module which is not run again sees a new variable too. */
export function sharedCode(file: string, isHot: boolean): string {
  return `import * as keys from ${part('keys')};
export const variables = Object.create(null);
export const events = Object.create(null);
export function addKeys(module) {
  Object.assign(variables, module?.variables);
  Object.assign(events, module?.events);
}
addKeys(keys);
${isHot ? acceptCode('keys', file, 'addKeys') : ''}`;
}

/**
 * Stands for a module that cannot be made, and asks for the overlay. If the request failed instead, Vite would reload a
 * page whose imports have a circle, and would not tell a page that has not started of the mend.
 */
export function mistakeCode(id: string, message: string): string {
  return `export const mistake = ${JSON.stringify(message)};
const show = () => import.meta.hot.send(${JSON.stringify(MISTAKE_EVENT)}, { id: ${JSON.stringify(id)} });
// The update of any other file clears the overlay.
import.meta.hot.on('vite:afterUpdate', show);
show();
`;
}
