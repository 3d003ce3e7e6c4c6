/** How plots mark the parts of a region. A mark's thickness says its verdict as well as its colour does. */
import type { Verdict } from '../../../wasm/api/report.ts';
import type { KeyItem } from './Key.tsx';

export const verdictMarks: Record<Verdict, { name: string; colour: string; thickness: number }> = {
  certified: { name: 'Certified', colour: 'var(--certified)', thickness: 0.6 },
  unknown: { name: 'Unknown', colour: 'var(--open)', thickness: 0.22 },
  falsified: { name: 'Falsified', colour: 'var(--falsified)', thickness: 1 },
};

export const verdicts = Object.keys(verdictMarks) as Verdict[];

export const verdictKey = () =>
  Object.values(verdictMarks).map(
    ({ name, colour, thickness }): KeyItem => [
      name,
      <rect key={name} x={-6.5} y={-6.5 * thickness} width={13} height={13 * thickness} fill={colour} />,
    ],
  );
