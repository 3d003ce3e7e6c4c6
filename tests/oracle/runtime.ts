import * as ort from 'onnxruntime-web';
import { sizeOf } from './graph.ts';

ort.env.wasm.numThreads = 1;
ort.env.logLevel = 'fatal';

export interface Port {
  name: string;
  shape: number[];
}

export interface Outputs {
  shapes: number[][];
  /** Per point, every output laid end to end. */
  values: number[][];
}

export interface RuntimeOptions {
  optimise?: boolean;
  double?: boolean;
  weights?: Record<string, Uint8Array>;
}

/** What onnxruntime computes at each point, which holds all of the inputs end to end. */
export async function runtimeOutputs(
  model: Uint8Array,
  inputs: Port[],
  points: number[][],
  { optimise = false, double = false, weights = {} }: RuntimeOptions = {},
): Promise<Outputs> {
  const session = await ort.InferenceSession.create(model, {
    graphOptimizationLevel: optimise ? 'all' : 'disabled',
    logSeverityLevel: 4,
    externalData: Object.entries(weights).map(([path, data]) => ({ path, data })),
  });
  try {
    const outputs: Outputs = { shapes: [], values: [] };
    for (const point of points) {
      const rest = [...point];
      const feeds = inputs.map(({ name, shape }) => {
        const values = rest.splice(0, sizeOf(shape));
        return [name, new ort.Tensor(double ? Float64Array.from(values) : Float32Array.from(values), shape)];
      });
      const named = await session.run(Object.fromEntries(feeds), { logSeverityLevel: 4 });
      const tensors = session.outputNames.map((name) => named[name] as ort.Tensor);
      outputs.shapes = tensors.map(({ dims }) => [...dims]);
      outputs.values.push(tensors.flatMap(({ data }) => [...(data as Float32Array)]));
    }
    return outputs;
  } finally {
    await session.release();
  }
}
