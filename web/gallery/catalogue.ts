/**
 * The networks that ship with the page. Links name them by hash, so a released file never changes or leaves.
 * This module holds no weights and runs in Node too; load.ts fetches a model in the browser.
 */
import type { LocalProblem, Range, Region } from '../../wasm/api/problem.ts';
import measured from './measured.json' with { type: 'json' };
import { clothes, digits, type Sample, signs } from './samples.ts';

export interface GalleryEntry {
  id: string;
  group: string;
  title: string;
  /** What the network is and what to notice. */
  summary: string;
  architecture: string;
  /** The share of held-out inputs that get their label, and what those inputs are. */
  accuracy: { share: number; on: string } | null;
  credit: string;
  /** In web/gallery/models. */
  file: string;
  bytes: number;
  sha256: string;
  samples: Sample[];
  /** For named features, the values that each takes in the training data. */
  featureRanges?: Range[];
  /** The example that opens with the network, with its class and feature names. It is certified. */
  problem: LocalProblem;
  /** A slightly larger region around the same input, in which the property fails. */
  breaking?: Region;
}

interface Data {
  group: string;
  credit: string;
  testedOn: string;
  samples: Sample[];
  common: Pick<LocalProblem, 'classNames' | 'featureNames' | 'normalisation'>;
  featureRanges?: Range[];
}

interface Card extends Pick<GalleryEntry, 'title' | 'summary' | 'architecture'> {
  /** Which of the data's samples, a region that holds, and one that does not. */
  example: [sample: number, holds: Region, breaks: Region];
}

const within = (eps: number): Region => ({ noise: { kind: 'linf', eps } });
const box = (lower: number[], upper: number[]): Region => ({ noise: { kind: 'box', lower, upper } });
const turned = (rotate: Range): Region => ({ ...within(0.001), geometry: { rotate } });
const point = (label: number, ...values: number[]): Sample => ({ label, input: { values } });

const mnist: Data = {
  group: 'Handwritten digits',
  credit: 'Trained on 10,000 images of MNIST (LeCun, Cortes and Burges). The sample digits are drawn by a script.',
  testedOn: 'MNIST test images',
  samples: digits,
  common: { classNames: [...'0123456789'] },
};

const fashion: Data = {
  group: 'Other pictures',
  credit: 'Trained on Fashion-MNIST (Zalando SE, MIT licence). The samples are drawn by a script.',
  testedOn: 'Fashion-MNIST test images',
  samples: clothes,
  common: {
    classNames: ['T-shirt', 'Trousers', 'Pullover', 'Dress', 'Coat', 'Sandal', 'Shirt', 'Sneaker', 'Bag', 'Ankle boot'],
  },
};

const roadSigns: Data = {
  group: 'Other pictures',
  credit: 'Trained on signs that a script renders in random poses and light. It has seen no photograph.',
  testedOn: 'other rendered signs',
  samples: signs,
  common: {
    classNames: [
      ...['Stop', 'Give way', 'No entry', 'Limit 30', 'Limit 50', 'Limit 80'],
      ...['Turn left', 'Turn right', 'Priority road', 'Danger'],
    ],
  },
};

const SMALL = 'Small enough to see';
const UNIT: Range = [-1, 1];

const pinwheel: Data = {
  group: SMALL,
  credit: 'Trained on points that a script scatters along three spiral arms.',
  testedOn: 'other points',
  samples: [point(0, 0.15, 0.55), point(1, -0.55, -0.15), point(2, 0.4, -0.4)],
  common: { classNames: ['Arm A', 'Arm B', 'Arm C'], featureNames: ['x', 'y'] },
  featureRanges: [UNIT, UNIT],
};

const cruise: Data = {
  group: SMALL,
  credit: 'Trained to imitate a made-up rule about braking distance. It is not for a real vehicle.',
  testedOn: 'other situations',
  samples: [point(0, 30, 27, 15, 0.7), point(1, 42, 25, 25, 0.8), point(2, 90, 18, 25, 0.9)],
  common: {
    classNames: ['Brake', 'Hold', 'Accelerate'],
    featureNames: ['Gap (m)', 'Speed (m/s)', 'Lead speed (m/s)', 'Grip'],
    normalisation: { mean: [60, 20, 20, 0.65], std: [60, 20, 20, 0.35] },
  },
  featureRanges: [
    [0, 120],
    [0, 40],
    [0, 40],
    [0.3, 1],
  ],
};

function trained(id: keyof typeof measured, data: Data, { example, ...card }: Card): GalleryEntry {
  const { sha256, bytes, correct, tested } = measured[id];
  const { testedOn, common, ...shown } = data;
  const [index, region, breaking] = example;
  const sample = data.samples[index];
  if (!sample) throw new Error(`${id} has no sample ${index}`);
  return {
    ...card,
    ...shown,
    id,
    file: `${id}.onnx`,
    sha256,
    bytes,
    accuracy: { share: correct / tested, on: `${tested.toLocaleString('en')} ${testedOn}` },
    problem: { version: 1, kind: 'local', ...common, input: sample.input, region, property: { kind: 'class' } },
    breaking,
  };
}

const DENSE = 'Dense, 3 × 64 ReLU';
const CONVOLUTIONAL = '2 convolutions, then 100 ReLU';

/** What the page shows on arrival. */
export const opening = trained('mnist-dense', mnist, {
  title: 'Dense',
  architecture: DENSE,
  summary: 'Trained in the usual way. It is accurate, yet noise that you can hardly see changes its answer.',
  example: [3, within(0.015), within(0.05)],
});

export const toy: GalleryEntry = {
  id: 'toy',
  group: SMALL,
  title: 'The paper’s example',
  architecture: '2 inputs, 2 × 2 ReLU, 2 outputs',
  summary: 'Small enough to check by hand. Output intervals give a margin of −1; back-substitution proves 1.',
  accuracy: null,
  credit: 'The worked example of Singh, Gehr, Püschel and Vechev, POPL 2019.',
  file: 'toy.onnx',
  bytes: 406,
  sha256: '7d51a286e3508d4c345ff67e213be4e50c44b53c2201ea5963a772ac6544cac8',
  samples: [point(0, 0, 0)],
  featureRanges: [UNIT, UNIT],
  problem: {
    version: 1,
    kind: 'local',
    classNames: ['x11', 'x12'],
    featureNames: ['x1', 'x2'],
    input: { values: [0, 0] },
    region: box([-1, -1], [1, 1]),
    property: { kind: 'class' },
  },
};

export const catalogue: GalleryEntry[] = [opening, toy];

export function findByHash(sha256: string): GalleryEntry | undefined {
  return catalogue.find((entry) => entry.sha256 === sha256);
}

export function findById(id: string): GalleryEntry | undefined {
  return catalogue.find((entry) => entry.id === id);
}
