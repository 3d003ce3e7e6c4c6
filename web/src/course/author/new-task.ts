/** Tasks made from what is on the workbench. */
import type { DenseNetwork } from '../../../../wasm/api/engine.ts';
import { InputError } from '../../../../wasm/api/errors.ts';
import type { LocalProblem } from '../../../../wasm/api/problem.ts';
import type { KindName, Network, Setup, Task, Vary } from '../../../../wasm/course/assignment.ts';
import { problemOf, tidy } from '../../../../wasm/course/variants/setup.ts';
import { measureOf } from '../../../../wasm/course/variants/sizes.ts';
import { findById } from '../../../gallery/catalogue.ts';
import { galleryEntry } from '../../model/gallery.ts';
import { localProblem, model, workbench } from '../../state/workbench.ts';

export const kindNames: Record<KindName, string> = {
  bounds: 'Work the bounds by hand',
  slopes: 'Choose the slopes',
  counterexample: 'Find a counterexample',
  certify: 'Certify the largest region',
  repair: 'Repair the network',
  verifier: 'Bring your own verifier',
  choice: 'Choice question',
  number: 'Number question',
};

const writtenKinds: KindName[] = ['bounds', 'slopes', 'repair'];
const mostWrittenParameters = 200;

/** The shortest decimal that is the same float32, so that 0.1 is not written as 0.10000000149. */
function shortest(value: number): number {
  const spellings = [1, 2, 3, 4, 5, 6, 7, 8].map((digits) => Number(value.toPrecision(digits)));
  return spellings.find((spelling) => Math.fround(spelling) === value) ?? value;
}

const tidied = ({ layers }: DenseNetwork): DenseNetwork => ({
  layers: layers.map((layer) => ({
    ...layer,
    weights: layer.weights.map((row) => row.map(shortest)),
    bias: layer.bias.map(shortest),
  })),
});

async function networkOnBench(kind: KindName): Promise<Network> {
  const [loaded, reference, entry] = [model.peek(), workbench.peek()?.model, galleryEntry.peek()];
  const dense = loaded && loaded.info.parameters <= mostWrittenParameters ? await loaded.toDense() : null;
  if (dense && (writtenKinds.includes(kind) || !entry || entry.id === 'toy')) return tidied(dense);
  if (writtenKinds.includes(kind) || !reference) {
    throw new InputError(
      'This kind of task needs a small dense network. Open “The paper’s example” on the workbench, and change it under Explain.',
    );
  }
  return entry ? { gallery: entry.id } : reference;
}

/** Each way in which this setup can vary, with values that suit most tasks. */
export function variationsOf(setup: Setup): Vary {
  const { network } = setup;
  const { picture } = problemOf(setup).input;
  const samples = 'gallery' in network ? (findById(network.gallery)?.samples ?? []) : [];
  return {
    ...('layers' in network && { weights: [-2, -1, 1, 2], biases: [-1, 0, 1] }),
    ...(samples.length > 1 && { inputs: samples.map((_, sample) => ({ sample })) }),
    shift: picture ? { most: 2 } : 'layers' in network ? { most: 1 } : { most: 0.2, step: 0.01 },
  };
}

export async function setupOnBench(kind: KindName): Promise<Setup> {
  const problem = localProblem.peek();
  if (!problem) throw new InputError('A task needs an input and a region on the workbench, not a VNN-LIB property.');
  const network = await networkOnBench(kind);
  const { version: _, kind: __, input, property, ...rest } = problem;
  const samples = 'gallery' in network ? (galleryEntry.peek()?.samples ?? []) : [];
  const sample = samples.findIndex((other) => other.input.values.every((value, at) => value === input.values[at]));
  // A sample brings its own label, which must change with it from student to student.
  const isOwnLabel = property.kind === 'class' && sample >= 0 && property.label === samples[sample]?.label;
  return {
    ...rest,
    network,
    input: sample >= 0 ? { sample } : input,
    property: isOwnLabel ? { kind: 'class', ...(property.rivals && { rivals: property.rivals }) } : property,
  };
}

function sizesFor({ region, input }: LocalProblem): { step: number; most: number; sizes: number[] } {
  const { name, whole } = measureOf(region);
  if (name === 'angle') return { step: 1, most: 120, sizes: [1, 2, 4, 8] };
  if (whole) return { step: 1, most: 12, sizes: [1, 2, 3, 8] };
  const eps = (region.noise && 'eps' in region.noise && region.noise.eps) || (input.picture ? 0.03 : 0.5);
  const times = (factor: number) => Number((factor * eps).toPrecision(1));
  return { step: times(0.05), most: times(6), sizes: [0.3, 0.7, 1.5, 6].map(times) };
}

function examplesAround({ input }: LocalProblem): number[][] {
  const moved = (at: number, by: number) => input.values.with(at, tidy((input.values[at] ?? 0) + by));
  return input.values.slice(0, 4).flatMap((_, at) => [moved(at, 2), moved(at, -2)]);
}

export async function newTask(kind: KindName, others: Task[]): Promise<Task> {
  let count = 1;
  while (others.some(({ id }) => id === `${kind}-${count}`)) count++;
  const common = {
    id: `${kind}-${count}`,
    title: kindNames[kind],
    text: '',
    points: 1,
    hints: [],
    feedback: false,
    show: [],
    unlock: [],
  };
  if (kind === 'number') return { ...common, kind, tolerance: 0, key: 0 };
  if (kind === 'choice') {
    return {
      ...common,
      kind,
      multiple: false,
      key: ['a'],
      choices: [
        { id: 'a', text: 'Yes' },
        { id: 'b', text: 'No' },
      ],
    };
  }
  const fixed = await setupOnBench(kind);
  const { shift, ...unshifted } = variationsOf(fixed);
  const setup = { ...fixed, vary: unshifted.weights ? unshifted : { ...unshifted, shift } };
  const posed = { ...common, points: 3, feedback: true, setup };
  const problem = problemOf(setup);
  const budget = 1000;
  switch (kind) {
    case 'bounds':
      return { ...posed, kind, method: 'deeppoly', tolerance: 0.005 };
    case 'slopes':
      return { ...posed, kind };
    case 'counterexample':
      return { ...posed, kind, guide: true };
    case 'certify': {
      const { step, most } = sizesFor(problem);
      return { ...posed, kind, methods: ['interval', 'deeppoly', 'complete'], budget, step, most };
    }
    case 'repair':
      return { ...posed, kind, examples: examplesAround(problem), changes: 2, budget, show: ['verdict', 'plane'] };
    case 'verifier':
      return {
        ...posed,
        kind,
        asks: 'bounds',
        sizes: sizesFor(problem).sizes,
        reference: 'deeppoly',
        allowance: 1e-4,
        budget,
      };
  }
}
