/** The sfc32 generator. It uses 32-bit integer arithmetic only, so a seed gives the same numbers on every platform. */
export class RandomStream {
  a: number;
  b: number;
  c = 0x9e3779b9 | 0;
  counter = 1;
  #next: (() => number) | null = null;

  /** Streams of one seed are independent of each other. */
  constructor(seed: number, stream: number) {
    // Every digit counts, so that 0.5 and 0.6, or 1 and 2 ** 32 + 1, are different seeds.
    const digits = String(seed);
    let hash = 0;
    for (let at = 0; at < digits.length; at++) hash = Math.imul(hash ^ digits.charCodeAt(at), 0x01000193);
    this.a = hash;
    this.b = stream | 0;
    for (let round = 0; round < 15; round++) this.draw();
  }

  /** `draw`, as a function that can be passed around. */
  get next(): () => number {
    return (this.#next ??= this.draw.bind(this));
  }

  /** Four 32-bit integers. */
  read(): number[] {
    return [this.a, this.b, this.c, this.counter];
  }

  write(state: readonly number[]): void {
    this.a = state[0] | 0;
    this.b = state[1] | 0;
    this.c = state[2] | 0;
    this.counter = state[3] | 0;
  }

  /** A number from 0 up to, but not including, 1. */
  draw(): number {
    const { b, c } = this;
    const sum = (this.a + b + this.counter) | 0;
    this.counter = (this.counter + 1) | 0;
    this.a = b ^ (b >>> 9);
    this.b = (c + (c << 3)) | 0;
    this.c = (((c << 21) | (c >>> 11)) + sum) | 0;
    return (sum >>> 0) / 0x1_0000_0000;
  }
}
