import type { LocalProblem } from '../../../../wasm/api/problem.ts';
import { describeProperty } from '../../property/words.ts';
import { describeRegion } from '../../region/words.ts';

/** The variant's region and property in words, which a teacher's text cannot know. */
export function Statement({ problem, region }: { problem: LocalProblem; region?: string }) {
  const { noise } = problem.region;
  const ranges =
    noise?.kind === 'box' && noise.lower.length <= 6
      ? noise.lower.map((lower, at) =>
          `${featureName(problem, at)} from ${lower} to ${noise.upper[at]}`.replaceAll(' -', ' −'),
        )
      : undefined;
  const centre = problem.input.values.length <= 6 && !ranges ? `(${problem.input.values.join(', ')}), with ` : '';
  return (
    <dl class="statement">
      <dt>Region</dt>
      <dd>{region ?? ranges?.join(', ') ?? centre + describeRegion(problem.region, problem.input)}</dd>
      <dt>Property</dt>
      <dd>{describeProperty(problem)}</dd>
    </dl>
  );
}

export const featureName = ({ featureNames }: LocalProblem, at: number) => featureNames?.[at] ?? `x${at + 1}`;
