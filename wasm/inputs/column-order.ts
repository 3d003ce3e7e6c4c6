/** A header may show that a table's columns are not in the network's order. */

import { AmbiguousInput } from './ambiguity.ts';
import type { ReadOptions, Target } from './dataset.ts';
import { quote } from './file.ts';

/** Without case, punctuation or a unit: "Lead speed (m/s)" is lead_speed. */
const essence = (name: string) => name.toLowerCase().replace(/[([].*|[^\p{L}\p{N}]/gu, '');

/** Where each of the network's named inputs is among `names`, if they are the same names. */
function byKnownNames(names: string[], { inputs, featureNames }: Target): number[] | undefined {
  const known = featureNames ?? inputs.map(({ name }) => name);
  const places = new Map(names.map((name, place) => [essence(name), place]));
  const order = known.flatMap((name) => places.get(essence(name)) ?? []);
  return known.length === names.length && new Set(order).size === names.length ? order : undefined;
}

/** Names such as pixel0, pixel1, pixel10, which sorting as text puts out of order. */
function byNumbers(names: string[]): number[] | undefined {
  if (new Set(names.map((name) => name.replace(/\d+/, '0'))).size > 1) return undefined;
  const numbers = names.map((name) => Number(/\d+/.exec(name)?.[0]));
  const order = [...names.keys()].sort((a, b) => (numbers[a] as number) - (numbers[b] as number));
  const least = numbers[order[0] as number] as number;
  return order.every((place, rank) => numbers[place] === least + rank) ? order : undefined;
}

/** The places in `names` from which the network's inputs come, or undefined for the file's own order. */
export function chooseOrder(names: string[], target: Target, options: ReadOptions): number[] | undefined {
  const order = byKnownNames(names, target) ?? byNumbers(names);
  const odd = order?.findIndex((place, rank) => place !== rank) ?? -1;
  if (!order || odd < 0 || options.columnOrder === 'file') return undefined;
  if (options.columnOrder === 'names') return order;
  const [found, expected] = [odd, order[odd] as number].map((place) => quote(names[place] as string));
  throw new AmbiguousInput(`column ${found} stands where ${expected} is expected; which order does the network want?`, [
    { label: 'the order that the names suggest', options: { columnOrder: 'names' } },
    { label: "the file's order", options: { columnOrder: 'file' } },
  ]);
}

const MOST_NAMES_SHOWN = 8;

/** Most models do not name their features, and then only the user can tell that the order is wrong. */
export const orderInWords = (names: string[]) =>
  `columns in the order ${names.slice(0, MOST_NAMES_SHOWN).join(', ')}${names.length > MOST_NAMES_SHOWN ? ', …' : ''}`;
