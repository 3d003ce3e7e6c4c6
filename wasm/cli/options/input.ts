import { type Command, Option } from 'commander';
import type { Range } from '../../api/problem.ts';
import { LAYOUTS, type PictureSize, type ReadOptions } from '../../inputs/dataset.ts';
import { list, parsePicture, parseRectangle, parseRows, positive, quantities, type Rows, range } from './values.ts';

/** The flags that are read options as they stand. */
const SAME_NAME = [
  'layout',
  'fileLayout',
  'bgr',
  'invert',
  'fit',
  'crop',
  'background',
  'labelColumn',
  'ignoreColumns',
  'columnOrder',
  'header',
] as const;

export interface InputFlags extends Pick<ReadOptions, (typeof SAME_NAME)[number]> {
  input?: string;
  rows?: Rows;
  label?: string;
  labels?: string;
  classes?: string;
  mean?: number[];
  std?: number[];
  picture?: PictureSize | false;
  pixelScale?: number;
  pixelRange?: Range;
  decimal?: 'point' | 'comma';
}

export function addInputOptions(command: Command, { required }: { required: boolean }): Command {
  const choice = (flags: string, help: string, choices: string[]) => new Option(flags, help).choices(choices);
  return command
    .optionsGroup('Input:')
    .addOption(new Option('--input <file>', 'PNG, JPEG, CSV, .npy, IDX or JSON').makeOptionMandatory(required))
    .option('--rows <a:b>', 'from row a up to but not including b, counted from 0 (default: all)', parseRows)
    .option('--label <class>', "the class to keep (default: the file's label, else the predicted class)")
    .option('--labels <file>', 'a label for each row')
    .option('--classes <names|file>', 'the names of the classes in order: cat,dog or a file')
    .option('--mean <m,..>', 'subtracted before the network: one number, or one for each channel or value', quantities)
    .option('--std <s,..>', 'divided by, after the mean', quantities)
    .optionsGroup('Reading the input (worked out from the file, unless given):')
    .option('--picture <WxH[xC]>', "the network's input is a picture of this size", parsePicture)
    .option('--no-picture', 'take the values as they are, and never clip the region')
    .option('--pixel-scale <n>', "divide the file's values by this; 1 for a network that takes 0..255", positive)
    .option('--pixel-range <a:b>', 'clip regions to this range', range)
    .addOption(choice('--layout <order>', 'the order that the network wants', LAYOUTS))
    .addOption(choice('--file-layout <order>', 'the order in a table or array', LAYOUTS))
    .option('--bgr', 'swap red and blue')
    .option('--invert', 'turn dark to light, as for a digit on paper')
    .addOption(choice('--fit <how>', 'for a photograph of another shape', ['crop', 'pad', 'stretch']))
    .option('--crop <WxH@X,Y>', 'use this part of a photograph', parseRectangle)
    .addOption(choice('--background <colour>', 'behind transparency and padding', ['white', 'black']))
    .option('--label-column <column>', 'first, last, none, a name, or a number from 1')
    .option('--ignore-columns <columns>', 'names, or numbers from 1', list)
    .addOption(choice('--column-order <order>', 'where a header suggests another order', ['names', 'file']))
    .option('--header', 'the first row names the columns, although it holds numbers')
    .option('--no-header', 'the first row of numbers is data')
    .addOption(choice('--decimal <mark>', "a table's decimal mark", ['point', 'comma']));
}

export function readOptionsOf(flags: InputFlags, classNames?: string[]): ReadOptions {
  return {
    ...Object.fromEntries(SAME_NAME.map((name) => [name, flags[name]])),
    classNames,
    picture: flags.picture === false ? null : flags.picture,
    scale: flags.pixelScale,
    range: flags.pixelRange,
    decimal: flags.decimal && (flags.decimal === 'comma' ? ',' : '.'),
  };
}

/** The inverse of `readOptionsOf`, for the options that an ambiguous file's choices hold. */
export function spellReadOptions(options: ReadOptions): string {
  const word = (value: unknown) => {
    const text = String(value);
    return /^[\w.,-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
  };
  const spell = ([name, value]: [string, unknown]) => {
    if (name === 'picture') return '--no-picture';
    if (name === 'header') return value ? '--header' : '--no-header';
    if (name === 'decimal') return `--decimal ${value === ',' ? 'comma' : 'point'}`;
    const flag = { scale: 'pixel-scale', classNames: 'classes' }[name] ?? name.replace(/[A-Z]/g, '-$&').toLowerCase();
    return `--${flag} ${word(value)}`;
  };
  return Object.entries(options).map(spell).join(' ');
}
