import { Datum, Flag, Score, type Choices, type Input } from '../inputs';
import { USES, type GameRead, type Use } from './game-reads';

/** A step of a path. */
interface Part {
  use: Use | undefined;
  readonly members: Map<string, Part>;
  /** The first task that reads it. */
  readonly id: string | undefined;
}

/** The agent, the world and the functions that a tree's expressions read, made of the designer's inputs. */
export class Game {
  readonly inputs: Input[] = [];
  private readonly top: Part = { use: undefined, members: new Map(), id: undefined };
  private readonly readers = new Map<string, () => unknown>();

  constructor(private readonly choices: Choices) {}

  /** `id` is that of the task that has the expression. */
  note({ path, use }: GameRead, id: string | undefined): void {
    const part = path.reduce((holder, step) => memberOf(holder, step, id), this.top);
    if (!part.use || USES.indexOf(use) < USES.indexOf(part.use)) part.use = use;
  }

  /** Makes the inputs, once every read has been noted. */
  finish(): void {
    for (const [name, part] of this.top.members) this.readers.set(name, this.readerOf(name, part));
  }

  /** What `agent`, `world` or a call such as `canSee()` gives now. */
  read(name: string): unknown {
    return this.readers.has(name) ? this.readers.get(name)!() : {};
  }

  private readerOf(name: string, part: Part): () => unknown {
    const { use, members, id } = part;
    const owner = { key: `game ${name}`, name, id, place: '' };
    const reader = (input: Input): (() => unknown) => {
      this.inputs.push(input);
      return () => input.value;
    };
    // They are given to the manager once, so they cannot be replaced or unset.
    const isFixed = name === 'agent' || name === 'world';
    if (use === 'point') addCoordinates(members.get('position') ?? part);
    const isText = use === 'text' && Array.from(members.keys()).every((key) => key === 'length');
    if (!isFixed && (members.size === 0 || use === 'list' || isText)) {
      if (use === 'test') return reader(new Flag(owner, '', false, this.choices));
      // With 0, `agent.health / agent.maxHealth` would halt the tree in its first tick.
      if (use === 'number') return reader(new Score(owner, '', 1, this.choices));
      return reader(new Datum(owner, '', use === 'list' ? [] : use === 'text' ? '' : null, this.choices));
    }
    const mayBeUnset = !isFixed && (use === 'test' || use === 'unknown');
    const isSet = mayBeUnset ? reader(new Flag(owner, 'is set', true, this.choices)) : () => true;
    const holder = {};
    for (const [key, member] of members) {
      const get = this.readerOf(/^\d+$/.test(key) ? `${name}[${key}]` : `${name}.${key}`, member);
      Object.defineProperty(holder, key, { get, enumerable: true });
    }
    return () => (isSet() ? holder : null);
  }
}

function memberOf({ members }: Part, step: string, id: string | undefined): Part {
  if (!members.has(step)) members.set(step, { use: undefined, members: new Map(), id });
  return members.get(step)!;
}

function addCoordinates(point: Part): void {
  for (const axis of ['x', 'y']) memberOf(point, axis, point.id).use = 'number';
}
