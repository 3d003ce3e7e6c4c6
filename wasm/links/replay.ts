/** Running a certification again, and judging its claim by the result. */
import type { Model, Options } from '../api/engine.ts';
import { InputError } from '../api/errors.ts';
import type { RadiusReport, Reason, Report } from '../api/report.ts';
import type { Certification, Claim } from './certification.ts';
import { unpackWitness } from './witness.ts';

export type Outcome = 'reproduced' | 'improved' | 'not-finished' | 'not-reproduced';

export const outcomeTitles: Record<Outcome, string> = {
  reproduced: 'Reproduced',
  improved: 'Improved',
  'not-finished': 'Not finished',
  'not-reproduced': 'Not reproduced',
};

export interface Difference {
  what: string;
  claimed: string;
  found: string;
}

export interface Comparison {
  outcome: Outcome;
  /** Whether the re-run has the claimed bits. */
  exact: boolean;
  /** One or two sentences. */
  explanation: string;
  differences: Difference[];
}

const stops: Partial<Record<Reason, string>> = {
  budget: 'used up its work budget',
  timeout: 'ran out of time',
  cancelled: 'was stopped',
  memory: 'ran out of memory',
};

const stopOf = ({ reason }: { reason: Reason | null }) => (reason && stops[reason]) || null;

/** Another version counts work differently and searches in another order. The floor is some tens of seconds. */
const otherEngineAllowance = { factor: 10, least: 200_000 };

/** The work to allow a re-run on the given version of the engine. */
export function replayBudget({ options, claim }: Certification, engine: string): number {
  if (claim.engine === engine || (stopOf(claim) && !claim.radius)) return options.budget;
  return Math.max(options.budget * otherEngineAllowance.factor, otherEngineAllowance.least);
}

/** The budget is `replayBudget`, or more to continue a check that did not finish. */
export async function replay(
  model: Model,
  { problem, options, claim }: Certification,
  limits: Pick<Options, 'budget' | 'timeout'>,
  signal?: AbortSignal,
): Promise<Report> {
  const { budget: _, ...settings } = options;
  const run = await (claim.radius && problem.kind === 'local'
    ? model.startRadius(problem, settings)
    : model.start(problem, settings));
  try {
    return await run.advance(limits, { signal });
  } finally {
    await run.dispose();
  }
}

type Found = Report & Partial<Pick<RadiusReport, 'radius'>>;

function differencesOf({ problem, claim }: Certification, report: Found): Difference[] {
  const rows: [string, unknown, unknown][] = [
    ['verdict', claim.verdict, report.verdict],
    ['margin', claim.margin, report.margin],
    ['largest size certified', claim.radius?.certified, report.radius?.certified],
    ['smallest size falsified', claim.radius?.falsified, report.radius?.falsified],
  ];
  if (claim.verdict === report.verdict && !(stopOf(claim) && stopOf(report))) {
    rows.push(['reason', claim.reason, report.reason]);
  }
  if (claim.witness) {
    const claimed = unpackWitness(problem, claim.witness);
    const found = report.counterexample;
    const same =
      JSON.stringify([claimed.input, claimed.parameters]) === JSON.stringify([found?.input, found?.parameters]);
    if (!same) rows.push(['counterexample', 'one input', found && 'another input']);
  }
  rows.push(['digest', claim.digest, report.digest]);
  return rows
    .map(([what, claimed, found]) => ({ what, claimed: String(claimed ?? 'none'), found: String(found ?? 'none') }))
    .filter(({ claimed, found }) => claimed !== found);
}

/** Whether the re-run establishes all that the claim asserts. An unknown asserts nothing. */
function supports(claim: Claim, report: Found): boolean {
  if (!claim.radius) return claim.verdict === 'unknown' || claim.verdict === report.verdict;
  const { certified, falsified } = claim.radius;
  return (
    (certified === null || (report.radius?.certified ?? -Infinity) >= certified) &&
    (falsified === null || (report.radius?.falsified ?? Infinity) <= falsified)
  );
}

/** `report` must come from `certification`'s own request, on the given version of the engine. */
export function compare(certification: Certification, report: Found, engine: string): Comparison {
  const { claim, options } = certification;
  const differences = differencesOf(certification, report);
  const judged = (outcome: Outcome, explanation: string) => ({
    outcome,
    exact: differences.length === 0,
    explanation,
    differences,
  });
  if (differences.length === 0) return judged('reproduced', 'The re-run gave the claimed result, bit for bit.');

  const supported = supports(claim, report);
  if (supported && claim.verdict === 'unknown' && report.verdict !== 'unknown') {
    return judged('improved', `The re-run decides what was unknown: it is ${report.verdict}.`);
  }
  const stop = stopOf(report);
  const stoppedEarly = report.work.units < replayBudget(certification, engine);
  if (stop && (stoppedEarly || !supported || !stopOf(claim))) {
    return judged('not-finished', `The re-run ${stop} before it could confirm or refute the claim.`);
  }
  if (!supported) {
    return judged('not-reproduced', `The re-run gives “${claimInWords(report)}” instead.`);
  }
  if (claim.engine !== engine) {
    return judged('reproduced', `The same verdict on another engine: ${claim.engine} then, ${engine} now.`);
  }
  if (stopOf(claim) && report.work.units > options.budget) {
    return judged('reproduced', 'The same verdict, after more work than was claimed.');
  }
  return judged('not-reproduced', 'The verdict is the same, but this engine should have given the claimed bits too.');
}

async function witnessHolds(model: Model, { problem, claim }: Certification): Promise<boolean> {
  if (claim.verdict !== 'falsified' || !claim.witness) return false;
  const { input } = unpackWitness(problem, claim.witness);
  return input.every(Number.isFinite) && model.refutes(problem, input);
}

/** Another engine bisects at other sizes, so its bracket may miss the claimed ends although both are true. */
async function bracketHolds(
  model: Model,
  { problem, options, claim }: Certification,
  budget: number,
): Promise<boolean> {
  if (problem.kind !== 'local' || !claim.radius) return false;
  const { noise, lighting, geometry } = problem.region;
  if (!noise || !('eps' in noise) || lighting || geometry) return false;
  for (const [verdict, eps] of Object.entries(claim.radius)) {
    if (eps === null) continue;
    const method = verdict === 'falsified' ? 'complete' : options.method;
    const report = await model.verify(
      { ...problem, region: { noise: { ...noise, eps } } },
      { ...options, method, budget },
    );
    if (report.verdict !== verdict) return false;
  }
  return true;
}

/** Like `compare`; but where another engine's search misses what is claimed, the engine examines that directly. */
export async function judge(
  model: Model,
  certification: Certification,
  report: Found,
  engine: string,
): Promise<Comparison> {
  const comparison = compare(certification, report, engine);
  const { claim } = certification;
  if (claim.engine === engine || supports(claim, report)) return comparison;
  const confirmed = claim.radius
    ? !stopOf(report) && (await bracketHolds(model, certification, replayBudget(certification, engine)))
    : report.verdict === 'unknown' && (await witnessHolds(model, certification));
  if (!confirmed) return comparison;
  const missed = claim.radius ? 'bracket' : 'counterexample';
  const explanation = `This engine’s search did not find the claimed ${missed}, but the engine confirms it.`;
  return { ...comparison, outcome: 'reproduced', explanation };
}

/** The judgement on a claim whose re-run failed: a request that makes no sense proves nothing, but a crash is not its fault. */
export function unrunnable(error: Error): Comparison {
  const outcome = error instanceof InputError ? 'not-reproduced' : 'not-finished';
  return { outcome, exact: false, explanation: `It could not be run: ${error.message}`, differences: [] };
}

/** Such as "3 reproduced, 1 not finished". */
export function tally(outcomes: Outcome[], unchecked = 0): string {
  const counts = Object.entries(outcomeTitles).map(([outcome, title]) => ({
    count: outcomes.filter((other) => other === outcome).length,
    title: title.toLowerCase(),
  }));
  return [...counts, { count: unchecked, title: 'not checked' }]
    .filter(({ count }) => count > 0)
    .map(({ count, title }) => `${count} ${title}`)
    .join(', ');
}

export function claimInWords({ verdict, reason, radius }: Pick<Claim, 'verdict' | 'reason' | 'radius'>): string {
  if (radius) {
    const { certified, falsified } = radius;
    const ends = [
      certified !== null && `certified up to ${certified}`,
      falsified !== null && `falsified at ${falsified}`,
    ];
    return ends.filter(Boolean).join(' and ') || 'unknown';
  }
  return reason ? `${verdict} (${reason})` : verdict;
}
