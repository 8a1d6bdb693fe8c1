// What the tools make of the nodes that `importBehavior3` needs a class for. Most come from forks of the editor.
import { Selector } from '../../runtime/catalogue/composites/selector';
import { Sequence } from '../../runtime/catalogue/composites/sequence';
import { Inverter } from '../../runtime/catalogue/decorators/inverter';
import { ReturnFailure } from '../../runtime/catalogue/decorators/return-failure';
import { ReturnSuccess } from '../../runtime/catalogue/decorators/return-success';
import { describe, quote, suggest } from '../../runtime/common/text';
import { factsOf, typeOf, type TaskClass } from '../../runtime/definition/task-class';
import type { LoadTreeOptions } from '../files/load-tree';
import { placeholderClasses, Placeholders } from '../files/placeholders';
import { BUILT_INS } from './built-ins';
import { asClass } from './custom';
import type { Node, Translation } from './node';

/** Names with one meaning throughout the field, in lower case and with only their letters. Loops are not among them: forks differ in how those end. */
const USUAL_NAMES = new Map<string, TaskClass>([
  ['sequence', Sequence],
  ['select', Selector],
  ['selector', Selector],
  ['inverter', Inverter],
  ['invert', Inverter],
  ['negate', Inverter],
  ['alwayssucceed', ReturnSuccess],
  ['alwaysfail', ReturnFailure],
]);

/** A placeholder keeps the node's name as its type, so that a registry can supply it later. */
export class StandIns {
  readonly #placeholders = new Placeholders();

  constructor(private readonly options: Pick<LoadTreeOptions, 'registry' | 'unknown'>) {}

  /** For a parent whose kind the file does not give. `isListed` says whether the file names it as a custom node. */
  forParent(node: Node, isListed: boolean): Translation | undefined {
    const { name } = node;
    const own = this.#registered(name);
    if (own) return asClass(node, own);
    if (this.options.unknown === 'error' || (!isListed && isMisspelt(name))) return undefined;

    const unknown = `"custom_nodes" does not list ${quote(name)} as a composite or a decorator.`;
    const usual = isListed ? undefined : usualTaskFor(node);
    if (usual) {
      node.warn(`${unknown} It is taken for ticktree's "${typeOf(usual)}". Check that your game meant the same.`);
      return { kind: factsOf(usual).kind, taskClass: usual };
    }
    const kind = (node.json.child ?? '') === '' ? 'composite' : 'decorator';
    node.warn(`${unknown} It is taken for a ${kind} of your own.${isListed ? '' : suggest(name, BUILT_INS.keys())}`);
    return this.placeholder(node, kind);
  }

  /** For a built-in node whose property `key` is a formula, which only the game can work out. */
  forFormula(node: Node, key: string): Translation | undefined {
    const own = this.#registered(node.name);
    if (own) return asClass(node, own);
    if (this.options.unknown === 'error') return undefined;
    const kind = node.name === 'Wait' ? 'action' : 'decorator';
    node.warn(
      `${quote(key)} is ${describe(node.properties[key])} and not a number, so this ${node.name} is kept as a placeholder. Replace it with a task that has a number or an expression, or register a class as ${quote(node.name)}.`,
    );
    return this.placeholder(node, kind);
  }

  placeholder({ name, properties }: Node, kind: 'action' | 'composite' | 'decorator'): Translation {
    const taskClass = this.#placeholders.classFor(name, kind, true, Object.keys(properties));
    const fields = Array.from(placeholderClasses.get(taskClass)?.params ?? []);
    return { kind, taskClass, options: Object.fromEntries(fields.map(([field, key]) => [field, properties[key]])) };
  }

  #registered(name: string): TaskClass | undefined {
    const entry = this.options.registry?.task(name);
    return entry && !entry.builtIn ? entry.taskClass : undefined;
  }
}

/** A node with properties does more than the usual task of its name. */
function usualTaskFor({ name, properties, links }: Node): TaskClass | undefined {
  const usual = USUAL_NAMES.get(name.toLowerCase().replace(/[\s_-]/g, ''));
  if (!usual || Object.keys(properties).length > 0) return undefined;
  return links.length === 1 || factsOf(usual).kind === 'composite' ? usual : undefined;
}

/**
 * Whether a name is near a built-in node's and in the same style. Forks write theirs in another style (`repeat_n`),
 * or give a common beginning another ending (`RepeatN`, `Sequence2`).
 */
function isMisspelt(name: string): boolean {
  const isOwnWord = /^(Repeat|Invert|Limit|Sequence|Priority)[A-Z]?$|^RepeatUntil(Fail|Succeed)$/.test(name);
  return /^[A-Z][A-Za-z]*$/.test(name) && !isOwnWord && suggest(name, BUILT_INS.keys()) !== '';
}
