import { maxIndex } from 'd3-array';
import { type Task, useTask } from '../controls/useTask.ts';
import { localProblem, model } from '../state/workbench.ts';

export interface Prediction {
  output: Float64Array;
  class: number;
}

/** What the network says of the input itself. The class is read before a final Softmax, which can tie. */
export function usePrediction(): Task<Prediction | undefined> {
  const network = model.value;
  const { input, normalisation } = localProblem.value ?? {};
  return useTask(async () => {
    if (!network || !input) return undefined;
    const layers = await network.trace(input.values, normalisation, input.picture);
    const [output, scores] = [layers[network.info.outputLayer], layers[network.info.scoresLayer]];
    return output && scores && { output, class: maxIndex(scores) };
  }, [network, input?.values, normalisation]);
}
