/** The one document that the page edits, the command line builds, a link carries and an assignment embeds. */

export type Range = [lower: number, upper: number];

/** How a flat input is a picture. Regions on a picture are clipped to `range`. */
export interface Picture {
  width: number;
  height: number;
  channels: number;
  layout: 'channels-first' | 'channels-last';
  range: Range;
}

export interface Input {
  /** Flat, in the ONNX input's order, before normalisation. */
  values: number[];
  picture?: Picture;
}

export type Noise =
  /** Each value moves by up to `eps`, times `mask[pixel] / 255` if there is a mask (one per pixel or per value). */
  | { kind: 'linf'; eps: number; mask?: number[] }
  | { kind: 'l2' | 'l1'; eps: number }
  /** Up to `pixels` pixels take any colour. */
  | { kind: 'l0'; pixels: number }
  /** A rectangle takes any values: with its top left corner `at` one place, or at every place. */
  | { kind: 'patch'; width: number; height: number; at?: { x: number; y: number } }
  | { kind: 'box'; lower: number[]; upper: number[] };

/** Noise, then lighting, then geometry. With none of them, the region is the input alone. */
export interface Region {
  noise?: Noise;
  /** Each value becomes `contrast * value + brightness`, clipped. */
  lighting?: { brightness?: Range; contrast?: Range };
  /** Degrees counter-clockwise, pixels right and down, a factor, a slope. `boxes` is the paper's method. */
  geometry?: {
    rotate?: Range;
    translateX?: Range;
    translateY?: Range;
    scale?: Range;
    shear?: Range;
    bounds?: 'linear' | 'boxes';
  };
}

export type Property =
  /** `label`, or the predicted class, stays strictly above `rivals`, or above every other class. */
  | { kind: 'class'; label?: number; rivals?: number[] }
  /** Every `coefficients · output + constant` stays strictly positive. */
  | { kind: 'linear'; constraints: { coefficients: number[]; constant: number }[] };

/** `(value - mean) / std` before the network: one number each, or one per channel, or one per value. */
export interface Normalisation {
  mean: number[];
  std: number[];
}

interface Common {
  version: 1;
  normalisation?: Normalisation;
  /** For people only: names do not change the result or its digest. */
  classNames?: string[];
  featureNames?: string[];
}

export interface LocalProblem extends Common {
  kind: 'local';
  input: Input;
  region: Region;
  property: Property;
}

export interface VnnlibProblem extends Common {
  kind: 'vnnlib';
  text: string;
}

export type Problem = LocalProblem | VnnlibProblem;
