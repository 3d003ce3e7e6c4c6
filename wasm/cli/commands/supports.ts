import { print } from '../output/streams.ts';
import type { CAPABILITIES } from '../program.ts';

type Capability = (typeof CAPABILITIES)[number];

/** A theory's subsets are listed with it. */
const ANSWERS: Record<Exclude<Capability, 'onnx-operators'>, string[]> = {
  'onnx-opset-versions': ['7', '27'],
  'onnx-element-types': ['float32', 'float64', 'real'],
  'vnnlib-versions': ['1.0', '2.0'],
  'hidden-node-theories': ['NH'],
  'multiple-input-output-theories': ['SIO', 'MIO'],
  'multiple-network-theories': ['SNET'],
  'multiple-node-comparison-theories': ['SNC', 'MNC'],
  'arithmetic-complexity-theories': ['BND', 'OUTC', 'LIN'],
  'optimised-disjunctive-reasoning': ['true'],
  'serialise-assignments': ['false'],
};

const operators = async () => (await import('../models.ts')).withEngine(1, (engine) => engine.operators());

export async function run(capability: Capability): Promise<void> {
  print((capability === 'onnx-operators' ? await operators() : ANSWERS[capability]).join('\n'));
}
