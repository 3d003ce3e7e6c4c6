import type { LocalProblem, Picture } from '../../../wasm/api/problem.ts';
import { PictureView } from '../controls/PictureView.tsx';
import { useTask } from '../controls/useTask.ts';
import { model } from '../state/workbench.ts';

const sampleCount = 4;

/** What the region holds: each pixel's least and greatest value, and some members. */
export function RegionPreview({ problem, picture }: { problem: LocalProblem; picture: Picture }) {
  const network = model.value;
  const { latest } = useTask(
    async () => network && { ...(await network.preview(problem, sampleCount)), picture },
    [network, problem.input, problem.region],
  );
  if (!latest) return <div class="region-preview" />;
  const show = (values: ArrayLike<number>, label: string) => (
    <PictureView values={values} picture={latest.picture} label={label} />
  );
  return (
    <div class="region-preview">
      <figure>
        {show(latest.lower, 'Every pixel at its darkest')}
        <figcaption>Darkest</figcaption>
      </figure>
      <figure>
        {show(latest.upper, 'Every pixel at its brightest')}
        <figcaption>Brightest</figcaption>
      </figure>
      <figure class="members">
        {latest.samples.map((sample, index) => show(sample, `Sample ${index + 1} from the region`))}
        <figcaption>Some pictures in the region</figcaption>
      </figure>
    </div>
  );
}
