import { sha256 } from '@noble/hashes/sha2.js';

/** Draws that depend on a name alone: SHA-256 of the name and a counter. Changing this changes every variant. */
export class Dice {
  #block = new DataView(new ArrayBuffer(0));
  #offset = 0;
  #blocks = 0;

  constructor(private readonly name: (string | number)[]) {}

  /** Other draws, which do not depend on how many of these have been used. */
  fork(purpose: string | number): Dice {
    return new Dice([...this.name, purpose]);
  }

  /** From 0 to `count` − 1, for counts far below 2¹⁶. */
  below(count: number): number {
    if (this.#offset === this.#block.byteLength) {
      const text = JSON.stringify([this.name, this.#blocks++]);
      this.#block = new DataView(Uint8Array.from(sha256(new TextEncoder().encode(text))).buffer);
      this.#offset = 0;
    }
    this.#offset += 2;
    return this.#block.getUint16(this.#offset - 2) % count;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)] as T;
  }

  shuffled<T>(items: readonly T[]): T[] {
    const rest = [...items];
    return items.flatMap(() => rest.splice(this.below(rest.length), 1));
  }
}
