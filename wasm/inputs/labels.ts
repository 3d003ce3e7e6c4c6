import { InputError } from '../api/errors.ts';
import type { Target } from './dataset.ts';
import { quote } from './file.ts';

/** A network with one output tells two classes apart. */
export const countClasses = (target: Target) => Math.max(target.outputSize, 2);

export const isClass = (value: number, target: Target) =>
  Number.isInteger(value) && value >= 0 && value < countClasses(target);

export function checkLabel(label: number, target: Target, where: string): number {
  if (isClass(label, target)) return label;
  const classes = countClasses(target);
  const hint = label === classes ? '; classes are counted from 0' : '';
  throw new InputError(`${where}: the label ${label} is not one of the network's classes, 0 to ${classes - 1}${hint}`);
}

/** The class that a word names, whatever its case. */
export function classNamed(word: string, classNames: readonly string[], where: string): number {
  if (word === '') throw new InputError(`${where}: the label is empty`);
  const exact = classNames.indexOf(word);
  const index = exact >= 0 ? exact : classNames.findIndex((name) => name.toLowerCase() === word.toLowerCase());
  if (index >= 0) return index;
  const advice =
    classNames.length > 0
      ? 'is not among the class names'
      : 'is not a number; if it is a name, give the class names in order';
  throw new InputError(`${where}: the label ${quote(word)} ${advice}`);
}
