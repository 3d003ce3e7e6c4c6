import type { Series } from '../plots/Lines.tsx';
import { methodNames } from '../verdict/words.ts';

/** The three domains that the DeepPoly paper compares, each with its line. */
export const domains = (
  [
    { method: 'interval', dashes: '1 4' },
    { method: 'zonotope', dashes: '7 4' },
    { method: 'deeppoly', dashes: undefined },
  ] as const
).map(({ method, dashes }) => ({ method, dashes, name: methodNames[method], colour: `var(--${method})` }));

export type Domain = (typeof domains)[number]['method'];

export const seriesFor = (points: (method: Domain) => Series['points']): Series[] =>
  domains.map((domain) => ({ ...domain, points: points(domain.method) }));
