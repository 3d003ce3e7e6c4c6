import { Dice } from './dice.ts';
import { Graph, sizeOf } from './graph.ts';
import { Draft, type Recipe, type Value } from './recipes/draft.ts';
import { elementwise } from './recipes/elementwise.ts';
import { linear } from './recipes/linear.ts';
import { moving } from './recipes/moving.ts';
import { normalising } from './recipes/normalising.ts';
import { runtimeOutputs } from './runtime.ts';

export const recipes: Record<string, Recipe> = { ...linear, ...elementwise, ...moving, ...normalising };

/** Views beside convolutions and products are where most can go wrong, so they come up more often. */
const neighbours = [
  ...Object.keys({ ...linear, ...elementwise }),
  ...Array(6).fill(['Conv', 'MatMul', 'Gemm', 'Transpose', 'Pad', 'Reshape', 'Slice', 'Concat', 'Relu', 'Add']).flat(),
  ...['Gather', 'Resize', 'Expand', 'Split', 'Where', 'Flatten', 'Tile', 'MaxPool', 'AveragePool'],
];
const opsets = [8, 9, 10, 11, 12, 13, 14, 17, 18, 19, 20, 21, 22, 23, 24];
const inputShapes = [
  [6],
  [1, 5],
  [3, 4],
  [1, 2, 7],
  [2, 3, 4],
  [1, 4, 4, 4],
  [1, 2, 5, 6],
  [1, 1, 6, 6],
  [2, 2, 3, 4],
  [1, 3, 1, 1],
  [1, 2, 3, 3, 3],
];

export interface RandomGraph {
  graph: Graph;
  bytes: Uint8Array;
  centre: number[];
}

/** Tries a recipe, and keeps its nodes if onnxruntime runs them to a small tensor of moderate values. */
async function extend(graph: Graph, dice: Dice, values: Value[], centre: number[], name: string): Promise<boolean> {
  const [nodes, initializers] = [graph.nodes.length, graph.initializers.length];
  const result = (recipes[name] as Recipe)(new Draft(graph, dice, values));
  const options = { double: graph.type === 'double' };
  // onnxruntime lacks many operators for doubles, and some for old opsets.
  const outputs =
    result && (await runtimeOutputs(graph.bytes(result), values.slice(0, 1), [centre], options).catch(() => null));
  if (result && outputs) {
    const shape = outputs.shapes[0] as number[];
    const moderate = outputs.values.flat().every((x) => Math.abs(x) < 200);
    if (moderate && shape.length >= 1 && shape.length <= 5 && sizeOf(shape) >= 1 && sizeOf(shape) <= 400) {
      values.push({ name: result, shape });
      return true;
    }
  }
  graph.nodes.length = nodes;
  graph.initializers.length = initializers;
  return false;
}

/** A graph with the named operator between a few random others. */
export async function randomGraph(operator: string, seed: number): Promise<RandomGraph> {
  const dice = new Dice(seed);
  for (let attempt = 0; attempt < 500; attempt++) {
    const graph = new Graph(dice.pick(opsets), dice.chance(0.15) ? 'double' : 'float');
    const shape = dice.pick(inputShapes);
    const values = [{ name: graph.input(shape), shape }];
    const centre = dice.reals(shape, -2, 2);
    const addNeighbours = async () => {
      for (let left = dice.integer(0, 3); left > 0; left--)
        await extend(graph, dice, values, centre, dice.pick(neighbours));
    };
    await addNeighbours();
    if (!(await extend(graph, dice, values, centre, operator))) continue;
    await addNeighbours();
    const outputs = values.slice(1).slice(dice.pick([-1, -1, -1, -2]));
    return { graph, bytes: graph.bytes(...outputs.map(({ name }) => name)), centre };
  }
  throw new Error(`onnxruntime runs no graph with ${operator}`);
}
