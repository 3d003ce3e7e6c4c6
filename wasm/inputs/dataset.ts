import type { ModelInfo } from '../api/engine.ts';
import type { Input, Picture, Range } from '../api/problem.ts';

export interface InputFile {
  /** Only for messages: the format is told from the bytes. */
  name: string;
  bytes: Uint8Array;
}

/** What reading needs to know of the network. */
export type Target = Pick<ModelInfo, 'inputs' | 'inputSize' | 'outputSize' | 'picture'> & {
  layers: readonly { type: string }[];
  /** What its inputs are called, if that is known from elsewhere. */
  featureNames?: string[];
};

export type Layout = Picture['layout'];
export const LAYOUTS: Layout[] = ['channels-first', 'channels-last'];
export type PictureSize = Pick<Picture, 'width' | 'height' | 'channels'>;

export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Overrides of what is otherwise worked out from the file and the network. All of it is plain JSON. */
export interface ReadOptions {
  /** The network's input as a picture, or `null` to take the values as they are and never clip them. */
  picture?: PictureSize | null;
  /** The order of channels that the network wants. */
  layout?: Layout;
  /** The order of channels in a table or an array. */
  fileLayout?: Layout;
  /** Swaps red and blue. */
  bgr?: boolean;
  /** The file's values are divided by this. */
  scale?: number;
  /** The pixel range after scaling, to which regions are clipped. */
  range?: Range;
  /** Dark becomes light. */
  invert?: boolean;
  /** How a photograph of another shape is fitted: cut to its middle, padded, or squeezed. */
  fit?: 'crop' | 'pad' | 'stretch';
  /** The part of an upright photograph to use, in its pixels. */
  crop?: Rectangle;
  /** What shows through transparency and fills padding. */
  background?: 'white' | 'black';
  /** `first`, `last`, `none`, a column's name, or its number from 1. */
  labelColumn?: string;
  /** Names or numbers of columns to leave out, such as an ID. */
  ignoreColumns?: string[];
  /** For a header whose names suggest another order than the file's. */
  columnOrder?: 'names' | 'file';
  /** Whether a table's first row names its columns, where that row is all numbers. */
  header?: boolean;
  /** The decimal mark in a table. */
  decimal?: '.' | ',';
  /** Gives classes to labels that are spelled as words. */
  classNames?: string[];
}

/** The network's input as a picture: the options have the last word. */
export const pictureSizeOf = (target: Target, { picture = target.picture }: ReadOptions): PictureSize | null => picture;

export interface Example {
  input: Input;
  label?: number;
}

export interface Dataset {
  format: 'png' | 'jpeg' | 'table' | 'npy' | 'idx' | 'cifar' | 'json';
  count: number;
  /** Converted on demand, so that a large file stays compact. */
  example(row: number): Example;
  labelled: boolean;
  labels?: ArrayLike<number>;
  picture: Picture | null;
  featureNames?: string[];
  /** A photograph's upright size before fitting, for choosing a crop. */
  original?: { width: number; height: number };
  /** A grey photograph with a light background, where most networks for digits were trained on a black one. */
  looksLikePaper?: boolean;
  /** The settings in use, whether given or worked out, for showing in controls. */
  settings: ReadOptions;
  /** The same in words, one phrase each, such as "pixels 0..255 divided by 255". */
  preprocessing: string[];
}

/** What a reader finds in a file: rows of the network's size, not yet scaled or reordered. */
export interface Samples {
  count: number;
  row(index: number): ArrayLike<number>;
  labels?: ArrayLike<number>;
  featureNames?: string[];
  /** The order of channels, if the format or the array's shape tells. */
  layout?: Layout;
  /** The value of white, if the format tells. */
  white?: number;
  settings?: ReadOptions;
  preprocessing?: string[];
}
