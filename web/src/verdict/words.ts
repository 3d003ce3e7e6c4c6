import type { Problem } from '../../../wasm/api/problem.ts';
import type { Counterexample, Method, Reason, Report } from '../../../wasm/api/report.ts';
import { brokenConstraint, describeConstraint, describeProperty, quoteOutputs } from '../property/words.ts';
import { describeRanges, describeRegion, isPlainBox } from '../region/words.ts';

export const methodNames: Record<Method, string> = {
  interval: 'Intervals',
  zonotope: 'Zonotopes',
  deeppoly: 'DeepPoly',
  optimized: 'Optimised slopes',
  complete: 'Complete search',
};

export const methods = Object.entries(methodNames).map(([value, label]) => ({ value: value as Method, label }));

export const methodInSentence = (method: Method) =>
  method === 'deeppoly' ? methodNames[method] : methodNames[method].toLowerCase();

/** The class that must win, if the property is about classes. */
export function expectedClass(problem: Problem, report: Report): number | undefined {
  return problem.kind === 'local' && problem.property.kind === 'class'
    ? (problem.property.label ?? report.prediction.class)
    : undefined;
}

export function rivalsOf(problem: Problem, label: number, outputs: number): number[] {
  const chosen = problem.kind === 'local' && problem.property.kind === 'class' ? problem.property.rivals : undefined;
  return Array.from({ length: outputs }, (_, output) => output).filter(
    (output) => chosen?.includes(output) ?? output !== label,
  );
}

/** The best of the rivals on a counterexample: the one that has caught up with `label`. */
export function winningRival(problem: Problem, label: number, { output }: Counterexample): number {
  const score = (index: number) => output[index] ?? -Infinity;
  return rivalsOf(problem, label, output.length).reduce((best, rival) => (score(rival) > score(best) ? rival : best));
}

const noun = (problem: Problem) => (problem.kind === 'local' && problem.input.picture ? 'picture' : 'input');

function proved(problem: Problem, report: Report): string {
  const caveat = report.arithmetic === 'exact' ? ', in exact arithmetic' : '';
  if (problem.kind === 'vnnlib') return `No input in the property’s region gives an unsafe output${caveat}.`;
  const claim = describeProperty(problem, report.prediction.class);
  const inputs = isPlainBox(problem)
    ? `input ${describeRanges(problem)}`
    : `version of this ${noun(problem)} with ${describeRegion(problem.region, problem.input)}`;
  return `T${claim.slice(1)} for every ${inputs}${caveat}.`;
}

function refuted(problem: Problem, report: Report): string {
  const { counterexample, prediction } = report;
  if (problem.kind === 'vnnlib' || !counterexample)
    return 'There is an input in the property’s region that gives an unsafe output.';
  const changes = describeRegion(problem.region, problem.input).replace(/\bany (?=rotation|place|\d)/g, 'some ');
  const version = isPlainBox(problem)
    ? 'An input within the ranges'
    : `A version of this ${noun(problem)} with ${changes}`;
  const label = expectedClass(problem, report);
  if (label === undefined) {
    const broken = brokenConstraint(problem, counterexample.output);
    return `${version} breaks a constraint${broken ? `: ${describeConstraint(problem, broken)}` : ''}.`;
  }
  const name = (output: number) => quoteOutputs(problem, [output]);
  if (rivalsOf(problem, label, prediction.output.length).includes(prediction.class)) {
    return `The network already misclassifies this ${noun(problem)}: it says ${name(prediction.class)}, not ${name(label)}.`;
  }
  const rival = winningRival(problem, label, counterexample);
  if (counterexample.output[rival] === counterexample.output[label])
    return `${version} makes ${name(rival)} tie with ${name(label)}.`;
  const isTop = counterexample.output.every((score) => score <= (counterexample.output[rival] ?? 0));
  return `${version} makes the network ${isTop ? `say ${name(rival)} instead of` : `score ${name(rival)} above`} ${name(label)}.`;
}

function undecided({ method, reason }: Report): string {
  const reasons: Record<Reason, string> = {
    imprecise:
      method === 'complete'
        ? 'The search cannot split this problem any further, and found no counterexample. Try a smaller region.'
        : `The bounds from ${methodInSentence(method)} are too loose for a proof, and this method does not look for counterexamples. Try the complete search, or a smaller region.`,
    timeout:
      'The search paused at its time limit, with neither a proof nor a counterexample. Keep going, or try a smaller region.',
    budget:
      'The search used up its budget, with neither a proof nor a counterexample. Keep going, or try a smaller region.',
    cancelled: 'The search was stopped before it had a proof or a counterexample. It can go on from where it was.',
    rounding:
      'The answer depends on floating-point rounding: the margin is within its reach, or a value may overflow. Try a slightly different region, or exact arithmetic.',
    memory: 'The search reached its memory limit, with neither a proof nor a counterexample. Try a smaller region.',
  };
  return reasons[reason ?? 'imprecise'];
}

/** The verdict in plain words: what was proved, what was found, or why neither and what to try. */
export function describeVerdict(problem: Problem, report: Report): string {
  if (report.verdict === 'unknown') return undecided(report);
  return report.verdict === 'certified' ? proved(problem, report) : refuted(problem, report);
}
