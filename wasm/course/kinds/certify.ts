/** Certify the largest region that a work budget allows. */
import * as z from 'zod/mini';
import { InputError } from '../../api/errors.ts';
import type { Method, Report } from '../../api/report.ts';
import { methodSchema } from '../../api/schema.ts';
import type { TaskOf } from '../assignment.ts';
import { findByProbing } from '../variants/probes.ts';
import { tidy } from '../variants/setup.ts';
import { checkSizes, measureOf, resized } from '../variants/sizes.ts';
import { faultAtInput, type Kind, noMarks, type Posed } from './kind.ts';

type Challenge = Posed<TaskOf<'certify'>>;

type Outcome = Pick<Report, 'verdict' | 'reason'> & { isBounded: boolean };

export interface Claim {
  size: number;
  method: Method;
}

/** This share of the best size earns full marks. */
const nearEnough = 0.95;
const mostSteps = 1000;

const isNearEnough = (claim: Claim, best: number) => claim.size >= tidy(nearEnough * best);

export const tryClaim = ({ task, model, problem }: Challenge, { size, method }: Claim): Promise<Report> =>
  model.verify(resized(problem, size), { method, budget: task.budget });

function outcomeOf(posed: Challenge, claim: Claim): Promise<Outcome> {
  const { task, network, problem, lab } = posed;
  return lab.once(task, [network, problem, claim.size, claim.method], async () => {
    const { verdict, reason, bounds } = await tryClaim(posed, claim);
    return { verdict, reason, isBounded: bounds !== null };
  });
}

/** The strongest first. */
const methodsOf = ({ task }: Challenge) =>
  methodSchema.options.filter((method) => task.methods.includes(method)).reverse();

async function prove(posed: Challenge, size: number): Promise<Claim | undefined> {
  // The stronger methods begin with a DeepPoly pass, and where that has failed, intervals fail too.
  let hasDeepPolyFailed = false;
  for (const method of methodsOf(posed)) {
    if (hasDeepPolyFailed && (method === 'deeppoly' || method === 'interval')) continue;
    const { verdict, isBounded } = await outcomeOf(posed, { size, method });
    if (verdict !== 'unknown') return verdict === 'certified' ? { size, method } : undefined;
    hasDeepPolyFailed ||= isBounded && method !== 'zonotope';
  }
  return undefined;
}

/**
 * Bisects the multiples of the step. It runs on the grader's engine, so the best that it finds is always in reach.
 * Sizes that would leave a `rival` its full marks are taken as proved, untried. That can only raise the result, so a
 * rival that is near enough to it is near enough to the true best.
 */
async function bisect(posed: Challenge, rival?: Claim): Promise<Claim> {
  const { step, most } = posed.task;
  let best: Claim = { size: 0, method: methodsOf(posed)[0] ?? 'deeppoly' };
  for (let [proved, failed] = [0, Math.floor(tidy(most / step)) + 1]; failed - proved > 1; ) {
    const middle = (proved + failed) >> 1;
    const size = tidy(middle * step);
    const claim = rival && isNearEnough(rival, size) ? { ...rival, size } : await prove(posed, size);
    if (claim) [best, proved] = [claim, middle];
    else failed = middle;
  }
  return best;
}

export function describeAttempt({ verdict, reason }: Pick<Report, 'verdict' | 'reason'>): string {
  if (verdict === 'certified') return 'Certified within the budget.';
  if (verdict === 'falsified') return 'There is a counterexample in this region, so no method can certify it.';
  return reason === 'budget'
    ? 'The budget ran out before a proof was found.'
    : 'This method’s bounds are too loose here.';
}

export const certify: Kind<TaskOf<'certify'>, Claim> = {
  answer: z.object({ size: z.number().check(z.nonnegative()), method: methodSchema }),
  content: ({ step, most }) => [step, most],

  check({ setup, step, most }) {
    checkSizes(setup.region, [step, most]);
    if (most <= step || most > mostSteps * step) throw new InputError(`"most" must be from 2 to ${mostSteps} steps`);
  },

  async fault(posed) {
    const { task, model, problem } = posed;
    const atInput = await faultAtInput(posed);
    if (atInput) return atInput;
    const { verdict } = await model.verify(resized(problem, task.step), { method: 'deeppoly' });
    if (verdict !== 'certified') return 'DeepPoly cannot certify even one step';
    return (await findByProbing(model, resized(problem, task.most))) ? undefined : 'even the largest size may hold';
  },

  solve: (posed) => bisect(posed),

  async mark(posed, claim) {
    const { task, problem } = posed;
    const { name, whole } = measureOf(problem.region);
    if (!task.methods.includes(claim.method)) return noMarks(`The method “${claim.method}” is not allowed here.`);
    if (claim.size > task.most) return noMarks(`The ${name} may be at most ${task.most}.`);
    if (whole && !Number.isInteger(claim.size)) return noMarks(`The ${name} must be a whole number.`);
    const outcome = await outcomeOf(posed, claim);
    if (outcome.verdict !== 'certified') return noMarks(describeAttempt(outcome));
    let { size: best } = await bisect(posed, claim);
    if (!isNearEnough(claim, best)) best = (await bisect(posed)).size;
    if (isNearEnough(claim, best)) return { share: 1, message: 'Certified, and about as large as the budget allows.' };
    return { share: claim.size / best, message: `Certified, but a larger ${name} is within the budget.` };
  },
};
