import type { Dice } from '../dice.ts';
import type { Attributes, Graph } from '../graph.ts';

export interface Value {
  name: string;
  shape: number[];
}

/** Adds random nodes after `draft.x` and names the result, or declines if that tensor or the opset does not suit. */
export type Recipe = (draft: Draft) => string | false;

/** What a recipe works with. */
export class Draft {
  readonly graph: Graph;
  readonly dice: Dice;
  readonly x: string;
  readonly shape: number[];
  readonly rank: number;
  private readonly earlier: Value[];

  constructor(graph: Graph, dice: Dice, earlier: Value[]) {
    const last = earlier.at(-1) as Value;
    this.graph = graph;
    this.dice = dice;
    this.earlier = earlier;
    this.x = last.name;
    this.shape = last.shape;
    this.rank = last.shape.length;
  }

  since(opset: number): boolean {
    return this.graph.opset >= opset;
  }

  length(axis: number): number {
    return this.shape.at(axis) as number;
  }

  /** Counted from either end, where the opset allows. */
  axis(): number {
    return this.dice.integer(this.since(11) ? -this.rank : 0, this.rank - 1);
  }

  axes(): number[] {
    const axes = this.dice.permutation(this.rank).slice(0, this.dice.integer(1, this.rank));
    return axes.map((axis) => (this.since(11) && this.dice.chance() ? axis - this.rank : axis));
  }

  /** A node whose first input is `x`. */
  apply(type: string, others: string[] = [], attributes: Attributes = {}): string {
    return this.graph.node(type, [this.x, ...others], attributes);
  }

  stored(shape: number[], lower = -1, upper = 1): string {
    return this.graph.constant(shape, this.dice.reals(shape, lower, upper));
  }

  /** A constant, which the graph sometimes computes, with rounding. */
  weights(shape: number[], lower = -1, upper = 1): string {
    const stored = this.stored(shape, lower, upper);
    if (this.dice.chance(0.8)) return stored;
    return this.graph.node(this.dice.pick(['Mul', 'Div']), [stored, this.stored([], 0.7, 1.4)]);
  }

  /** A shape that broadcasts to that of `x`. */
  narrower(): number[] {
    return this.shape.slice(this.dice.integer(0, this.rank)).map((size) => this.dice.pick([size, size, 1]));
  }

  /** Another tensor of the shape of `x` that depends on the input. */
  sibling(): string {
    const twins = this.earlier.filter(({ shape }) => String(shape) === String(this.shape));
    const twin = this.dice.pick(twins).name;
    return this.dice.chance() ? twin : this.graph.node(this.dice.pick(['Tanh', 'Relu', 'Neg']), [twin]);
  }

  /** Such a tensor, or a constant. */
  operand(): string {
    return this.dice.chance() ? this.sibling() : this.weights(this.narrower());
  }

  /** From 1 to 3, and dependent on the input. */
  positive(from = this.x): string {
    return this.graph.node('Add', [this.graph.node('Tanh', [from]), this.graph.constant([], [2])]);
  }

  shuffled(names: string[]): string[] {
    return this.dice.permutation(names.length).map((i) => names[i] as string);
  }
}
