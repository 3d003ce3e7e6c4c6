/** What the networks trained on one data set have in common. */
import type { LocalProblem, Range } from '../../wasm/api/problem.ts';
import { clothes, digits, type Sample, signs } from './samples.ts';

export interface Data {
  group: string;
  credit: string;
  testedOn: string;
  samples: Sample[];
  common: Pick<LocalProblem, 'classNames' | 'featureNames' | 'normalisation'>;
  featureRanges?: Range[];
}

export const point = (label: number, ...values: number[]): Sample => ({ label, input: { values } });

export const mnist: Data = {
  group: 'Handwritten digits',
  credit: 'Trained on 10,000 images of MNIST (LeCun, Cortes and Burges). The sample digits are drawn by a script.',
  testedOn: 'MNIST test images',
  samples: digits,
  common: { classNames: [...'0123456789'] },
};

export const fashion: Data = {
  group: 'Clothes and road signs',
  credit: 'Trained on Fashion-MNIST (Zalando SE, MIT licence). The samples are drawn by a script.',
  testedOn: 'Fashion-MNIST test images',
  samples: clothes,
  common: {
    classNames: ['T-shirt', 'Trousers', 'Pullover', 'Dress', 'Coat', 'Sandal', 'Shirt', 'Sneaker', 'Bag', 'Ankle boot'],
  },
};

export const roadSigns: Data = {
  group: 'Clothes and road signs',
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

export const SMALL = 'Small enough to see';
export const UNIT: Range = [-1, 1];

export const pinwheel: Data = {
  group: SMALL,
  credit: 'Trained on points that a script scatters along three spiral arms.',
  testedOn: 'other points',
  samples: [point(0, 0.2, 0.62), point(1, -0.45, -0.15), point(2, 0.4, -0.35)],
  common: { classNames: ['Arm A', 'Arm B', 'Arm C'], featureNames: ['x', 'y'] },
  featureRanges: [UNIT, UNIT],
};

export const cruise: Data = {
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
