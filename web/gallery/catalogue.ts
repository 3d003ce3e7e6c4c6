/**
 * The networks that ship with the page. Links name them by hash, so a released file never changes or leaves.
 * This module holds no weights and runs in Node too; load.ts fetches a model in the browser.
 */
import type { LocalProblem, Range, Region } from '../../wasm/api/problem.ts';
import { cruise, type Data, fashion, mnist, pinwheel, point, roadSigns, SMALL, UNIT } from './datasets.ts';
import measured from './measured.json' with { type: 'json' };
import type { Sample } from './samples.ts';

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

interface Card extends Pick<GalleryEntry, 'title' | 'summary' | 'architecture'> {
  /** Which of the data's samples, a region that holds, and one that does not. */
  example: [sample: number, holds: Region, breaks: Region];
}

const within = (eps: number): Region => ({ noise: { kind: 'linf', eps } });
const box = (lower: number[], upper: number[]): Region => ({ noise: { kind: 'box', lower, upper } });
const turned = (rotate: Range): Region => ({ ...within(0.001), geometry: { rotate } });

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
  summary: 'Trained in the usual way. It is accurate, yet faint noise changes its answer.',
  example: [3, within(0.03), within(0.09)],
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

export const catalogue: GalleryEntry[] = [
  opening,
  trained('mnist-dense-adversarial', mnist, {
    title: 'Dense, adversarial',
    architecture: DENSE,
    summary:
      'The same shape, trained against attacks of size 0.1. It is far harder to fool, and the proofs reach further.',
    example: [3, within(0.08), within(0.25)],
  }),
  trained('mnist-dense-interval', mnist, {
    title: 'Dense, interval-trained',
    architecture: DENSE,
    summary:
      'The same shape, trained on its own interval bounds at 0.1. It gives up some accuracy, and even intervals prove it robust.',
    example: [3, within(0.12), within(0.22)],
  }),
  trained('mnist-conv', mnist, {
    title: 'Convolutional',
    architecture: CONVOLUTIONAL,
    summary: 'The paper’s ConvSmall shape, trained in the usual way.',
    example: [7, within(0.03), within(0.1)],
  }),
  trained('mnist-conv-adversarial', mnist, {
    title: 'Convolutional, adversarial',
    architecture: CONVOLUTIONAL,
    summary: 'The same shape, trained against attacks of size 0.1, at no cost in accuracy.',
    example: [7, within(0.1), within(0.22)],
  }),
  trained('mnist-conv-interval', mnist, {
    title: 'Convolutional, interval-trained',
    architecture: CONVOLUTIONAL,
    summary:
      'The same shape, trained on its own interval bounds at 0.1. Few neurons are unstable, so proofs are quick.',
    example: [7, within(0.15), within(0.24)],
  }),
  trained(
    'mnist-rotation',
    { ...mnist, testedOn: 'MNIST test images, turned by −45° to 65°' },
    {
      title: 'Rotation',
      architecture: CONVOLUTIONAL,
      summary:
        'Trained on turned digits. It opens on the paper’s headline query: a little noise, then any angle from −45° to 65°.',
      example: [3, turned([-45, 65]), turned([-100, 65])],
    },
  ),
  trained('mnist-deep', mnist, {
    title: 'Deep',
    architecture: 'Dense, 6 × 100 ReLU',
    summary: 'Each layer loosens the bounds a little more, so the gap between proof and attack is wide.',
    example: [3, within(0.035), within(0.11)],
  }),
  trained('mnist-sigmoid', mnist, {
    title: 'Sigmoid',
    architecture: 'Dense, 3 × 64 sigmoid',
    summary: 'A curved activation has no straight piece, so every neuron is bounded by two different lines.',
    example: [3, within(0.03), within(0.1)],
  }),
  trained('mnist-tanh', mnist, {
    title: 'Tanh',
    architecture: 'Dense, 3 × 64 tanh',
    summary: 'Choose a neuron to see the chords and tangents that enclose its curve.',
    example: [3, within(0.03), within(0.12)],
  }),
  trained('mnist-max-pool', mnist, {
    title: 'Max pooling',
    architecture: '2 convolutions with max pooling, then 64 ReLU',
    summary: 'A pool is exact while one input dominates it, and loses precision once several compete.',
    example: [3, within(0.035), within(0.17)],
  }),
  trained('fashion', fashion, {
    title: 'Clothes',
    architecture: CONVOLUTIONAL,
    summary: 'A harder task than digits. Trained on its own interval bounds at 0.03.',
    example: [3, within(0.04), within(0.1)],
  }),
  trained('road-signs', roadSigns, {
    title: 'Road signs',
    architecture: 'Colour, 2 convolutions, then 64 ReLU',
    summary: 'How much noise turns one speed limit into another? Try a sticker, or a change of light.',
    example: [4, within(0.04), within(0.08)],
  }),
  toy,
  trained('pinwheel', pinwheel, {
    title: 'Pinwheel',
    architecture: '2 inputs, 2 × 10 ReLU, 3 classes',
    summary: 'With two inputs, you can see every decision. Drag the box across a boundary and watch the proof fail.',
    example: [1, box([-0.65, -0.4], [-0.25, 0.1]), box([-0.65, -0.4], [-0.05, 0.1])],
  }),
  trained('cruise-control', cruise, {
    title: 'Cruise control',
    architecture: '4 features, 2 × 16 ReLU, 3 actions',
    summary: 'Does it always brake when closing fast on the car ahead? Widen the gap until it no longer does.',
    example: [0, box([15, 25, 10, 0.5], [40, 30, 18, 0.9]), box([15, 25, 10, 0.5], [50, 30, 18, 0.9])],
  }),
];

export function findByHash(sha256: string): GalleryEntry | undefined {
  return catalogue.find((entry) => entry.sha256 === sha256);
}

export function findById(id: string): GalleryEntry | undefined {
  return catalogue.find((entry) => entry.id === id);
}
