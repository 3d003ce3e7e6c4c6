import type { VnnlibProblem } from '../../../wasm/api/problem.ts';
import { listNumbers } from '../controls/format.ts';
import { PictureView } from '../controls/PictureView.tsx';
import { useTask } from '../controls/useTask.ts';
import { hasSeveralCases } from '../plots/FirstCaseNote.tsx';
import { fittedTo } from '../region/kinds.ts';
import { report } from '../state/verification.ts';
import { model } from '../state/workbench.ts';

const outputsListed = 10;

/** VNN-LIB names no one input, so a picture is shown by a member of its region. */
export function StatedInput({ problem }: { problem: VnnlibProblem }) {
  const network = model.value;
  const picture = network?.info.picture;
  const member = useTask(
    async () => picture && (await network.preview(problem, 1)).samples[0],
    [network, problem.text],
  ).value;
  const output = report.value?.prediction.output;
  const which = report.value && hasSeveralCases(report.value) ? 'first region' : 'region';
  const prediction = (
    <p class="prediction">
      <span class="hint">At the {which}’s centre, the network gives </span>
      <b class="numeric">{output ? listNumbers(output, outputsListed) : '…'}</b>
    </p>
  );
  if (!picture || !member) return prediction;
  return (
    <div class="picture-input">
      <figure>
        <PictureView values={member} picture={fittedTo(member, picture)} label="A picture in the region" />
        <figcaption class="hint">One picture in the region</figcaption>
      </figure>
      <div class="picture-side">{prediction}</div>
    </div>
  );
}
