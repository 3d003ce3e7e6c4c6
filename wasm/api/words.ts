import type { LocalProblem } from './problem.ts';

const MOST_LISTED = 12;

function listed(items: string[], separator: string): string {
  const rest = items.length - MOST_LISTED;
  return [...items.slice(0, MOST_LISTED), ...(rest > 0 ? [`${rest} more`] : [])].join(separator);
}

function inequality({ coefficients, constant }: { coefficients: number[]; constant: number }): string {
  const terms = coefficients.map((factor, index) => ({ factor, name: `Y_${index}` }));
  const sum = [...terms, { factor: constant, name: '' }]
    .filter(({ factor }) => factor !== 0)
    .map(({ factor, name }) => {
      const size = Math.abs(factor) === 1 && name ? '' : Math.abs(factor);
      return `${factor < 0 ? '-' : '+'} ${`${size} ${name}`.trim()}`;
    });
  return `${sum.join(' ').replace(/^\+ /, '').replace(/^- /, '-') || 0} > 0`;
}

/** `region` is the engine's phrase for it, and `label` the class that it took, for a class property. */
export function describeLocal({ property, classNames }: LocalProblem, region: string, label = 0): string {
  if (property.kind === 'linear') return `For ${region}, ${listed(property.constraints.map(inequality), ' and ')}.`;
  const name = (index: number) => (classNames?.[index] ? `“${classNames[index]}”` : `class ${index}`);
  const rivals = property.rivals ? listed(property.rivals.map(name), ' and ') : 'every other class';
  return `For ${region}, ${name(label)} stays above ${rivals}.`;
}
