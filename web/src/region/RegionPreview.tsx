import type { LocalProblem, Picture, Region } from '../../../wasm/api/problem.ts';
import { PictureView } from '../controls/PictureView.tsx';
import { useTask } from '../controls/useTask.ts';
import { model } from '../state/workbench.ts';

const pictureCount = 6;

/** Whether every pixel can be at its darkest, or brightest, at once. Otherwise those pictures are not in the region. */
function reachesItsLimits({ noise, geometry }: Region): boolean {
  return !geometry && noise?.kind !== 'l2' && noise?.kind !== 'l1';
}

/** Where any pixel may take any value, the limits are plain black and plain white. */
const hasLimits = ({ noise }: Region) => noise?.kind !== 'l0' && !(noise?.kind === 'patch' && !noise.at);

/** What the region holds: each pixel's least and greatest value, and some members. */
export function RegionPreview({ problem, picture }: { problem: LocalProblem; picture: Picture }) {
  const network = model.value;
  const { input, region } = problem;
  const { latest } = useTask(async () => {
    const samples = hasLimits(region) ? pictureCount - 2 : pictureCount;
    return network && { ...(await network.preview(problem, samples)), picture, region };
  }, [network, input, region]);
  if (!latest) return <div class="region-preview" />;
  const show = (values: ArrayLike<number>, label: string) => (
    <PictureView values={values} picture={latest.picture} label={label} />
  );
  const darkest = show(latest.lower, 'Every pixel at its darkest');
  const brightest = show(latest.upper, 'Every pixel at its brightest');
  const limits = reachesItsLimits(latest.region) ? (
    <>
      <figure>
        {darkest}
        <figcaption>Darkest</figcaption>
      </figure>
      <figure>
        {brightest}
        <figcaption>Brightest</figcaption>
      </figure>
    </>
  ) : (
    <figure class="limits">
      {darkest}
      {brightest}
      <figcaption>Each pixel’s limits</figcaption>
    </figure>
  );
  return (
    <div class="region-preview">
      {hasLimits(latest.region) && limits}
      <figure class="members">
        {latest.samples.map((sample, index) => show(sample, `Sample ${index + 1} from the region`))}
        <figcaption>Some pictures in the region</figcaption>
      </figure>
    </div>
  );
}
