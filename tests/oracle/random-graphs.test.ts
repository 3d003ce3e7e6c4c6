import { expect, test } from 'vitest';
import { engine, expectAgreementNear } from './checks.ts';
import { randomGraph, recipes } from './random-graph.ts';
import { linear } from './recipes/linear.ts';

/** Set POLYCERT_ORACLE_SEED for other graphs. */
const firstSeed = 100_000 * Number(process.env.POLYCERT_ORACLE_SEED ?? 0);
const operators = Object.keys(recipes).sort();

test("every supported operator has a recipe, but for scikit-learn's, which onnxruntime-web lacks", async () => {
  expect([...operators, 'Scaler', 'ZipMap'].sort()).toEqual(await engine.operators());
});

test.each(operators)('graphs with %s match onnxruntime, and their bounds hold its outputs', async (operator) => {
  const count = operator in linear ? 12 : 3;
  for (let i = 0; i < count; i++) {
    const { graph, bytes, centre } = await randomGraph(operator, firstSeed + 100 * operators.indexOf(operator) + i);
    await expectAgreementNear(bytes, centre, String(graph), { double: graph.type === 'double' });
  }
});
