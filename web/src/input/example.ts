import type { Input, LocalProblem, Property, Region } from '../../../wasm/api/problem.ts';
import type { Example } from '../../../wasm/inputs/dataset.ts';
import { samePicture } from '../model/pose.ts';
import { defaultRegion } from '../region/kinds.ts';
import { editLocal, type Manner } from '../state/workbench.ts';

/** The same region around another input. A box moves with its input, and keeps its sides where that does not move. */
function carried(region: Region, from: Input, to: Input): Region {
  if (!samePicture(from.picture, to.picture)) {
    const { noise } = region;
    return noise && 'eps' in noise && !('mask' in noise) ? { noise } : defaultRegion(to);
  }
  if (region.noise?.kind !== 'box') return region;
  const shift = (side: number, index: number) => {
    const [before = 0, after = 0] = [from.values[index], to.values[index]];
    return before === after ? side : side === before ? after : Number((side - before + after).toPrecision(12));
  };
  return {
    ...region,
    noise: { kind: 'box', lower: region.noise.lower.map(shift), upper: region.noise.upper.map(shift) },
  };
}

function relabelled(property: Property, label: number | undefined): Property {
  if (property.kind !== 'class') return property;
  if (label === undefined) return property.rivals ? property : { kind: 'class' };
  return property.rivals?.includes(label) ? { kind: 'class', label } : { ...property, label };
}

/** The same question about another example. */
export function withExample(problem: LocalProblem, { input, label }: Example): LocalProblem {
  const region = carried(problem.region, problem.input, input);
  return { ...problem, input, region, property: relabelled(problem.property, label) };
}

export function showExample(example: Example, manner?: Manner) {
  editLocal((problem) => withExample(problem, example), manner);
}
