import { randomLcg } from 'd3-random';
import { sizeOf } from './graph.ts';

/** Seeded choices. */
export class Dice {
  private readonly next: () => number;

  constructor(seed: number) {
    // Neighbouring seeds would give this generator nearly the same first numbers.
    this.next = randomLcg((Math.imul(seed + 1, 0x9e3779b1) >>> 0) / 2 ** 32);
  }

  /** A float32. */
  real(lower = -1, upper = 1): number {
    return Math.fround(lower + this.next() * (upper - lower));
  }

  /** From `lower` to `upper`, both included. */
  integer(lower: number, upper: number): number {
    return lower + Math.floor(this.next() * (upper - lower + 1));
  }

  chance(probability = 0.5): boolean {
    return this.next() < probability;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.integer(0, choices.length - 1)] as T;
  }

  /** The value half of the time, to leave an attribute at its default otherwise. */
  maybe<T>(value: T): T | undefined {
    return this.chance() ? value : undefined;
  }

  integers(count: number, lower: number, upper: number): number[] {
    return Array.from({ length: count }, () => this.integer(lower, upper));
  }

  reals(shape: number[], lower = -1, upper = 1): number[] {
    return Array.from({ length: sizeOf(shape) }, () => this.real(lower, upper));
  }

  permutation(count: number): number[] {
    const order: number[] = [];
    for (let i = 0; i < count; i++) order.splice(this.integer(0, i), 0, i);
    return order;
  }
}
