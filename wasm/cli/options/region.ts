import { type Command, Option } from 'commander';
import type { Range } from '../../api/problem.ts';
import { integerFrom, nonNegative, parsePatch, rangeAbout } from './values.ts';

export interface RegionFlags {
  eps?: number;
  norm?: 'inf' | '2' | '1';
  mask?: string;
  pixels?: number;
  patch?: ReturnType<typeof parsePatch>;
  lower?: string;
  upper?: string;
  brightness?: Range;
  contrast?: Range;
  rotate?: Range;
  translate?: Range;
  translateX?: Range;
  translateY?: Range;
  scale?: Range;
  shear?: Range;
  geometryBounds?: 'linear' | 'boxes';
}

export function addRegionOptions(command: Command): Command {
  const ball = ['eps', 'norm', 'mask'];
  const side = (name: string) =>
    new Option(`--${name} <values|file>`, `the ${name} side of a box: a,b,.. or a file like the input`).conflicts(ball);
  return command
    .optionsGroup('Noise (one kind):')
    .option('--eps <size>', 'the radius of a ball, before normalisation: 0.03 or 8/255', nonNegative)
    .addOption(new Option('--norm <norm>', "the ball's norm (default: inf)").choices(['inf', '2', '1']))
    .option('--mask <file>', "each pixel's share of --eps, as a grey picture: white is all of it")
    .addOption(
      new Option('--pixels <count>', 'up to this many pixels take any colour')
        .argParser(integerFrom(0))
        .conflicts([...ball, 'patch', 'lower', 'upper']),
    )
    .addOption(
      new Option('--patch <WxH[@X,Y]>', 'a rectangle takes any colours, at one place or at every place')
        .argParser(parsePatch)
        .conflicts([...ball, 'lower', 'upper']),
    )
    .addOption(side('lower'))
    .addOption(side('upper'))
    .optionsGroup('Then lighting, then geometry (a range A:B, or one number for that much either way):')
    .option('--brightness <range>', 'added to each value', rangeAbout(0))
    .option('--contrast <range>', 'a factor on each value', rangeAbout(1))
    .option('--rotate <range>', 'degrees, counter-clockwise', rangeAbout(0))
    .option('--translate <range>', 'pixels, both across and down', rangeAbout(0))
    .option('--translate-x <range>', 'pixels to the right', rangeAbout(0))
    .option('--translate-y <range>', 'pixels down', rangeAbout(0))
    .option('--scale <range>', 'a factor on the size', rangeAbout(1))
    .option('--shear <range>', 'a slope', rangeAbout(0))
    .addOption(
      new Option('--geometry-bounds <kind>', "boxes is the DeepPoly paper's method (default: linear)").choices([
        'linear',
        'boxes',
      ]),
    );
}
