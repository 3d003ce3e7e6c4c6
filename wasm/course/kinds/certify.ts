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

export interface Claim {
  size: number;
  method: Method;
}

/** This share of the best size earns full marks. */
export const nearEnough = 0.95;
const mostSteps = 1000;

export const tryClaim = ({ task, model, problem }: Challenge, { size, method }: Claim): Promise<Report> =>
  model.verify(resized(problem, size), { method, budget: task.budget });

/** Bisects the multiples of the step. It runs on the grader's engine, so the best that it finds is always in reach. */
async function bisect(posed: Challenge): Promise<Claim> {
  const { step, most } = posed.task;
  const methods = methodSchema.options.filter((method) => posed.task.methods.includes(method)).reverse();
  const prove = async (size: number) => {
    for (const method of methods) {
      const { verdict } = await tryClaim(posed, { size, method });
      if (verdict !== 'unknown') return verdict === 'certified' ? { size, method } : undefined;
    }
    return undefined;
  };
  let best: Claim = { size: 0, method: methods[0] ?? 'deeppoly' };
  for (let [proved, failed] = [0, Math.floor(tidy(most / step)) + 1]; failed - proved > 1; ) {
    const middle = (proved + failed) >> 1;
    const claim = await prove(tidy(middle * step));
    if (claim) [best, proved] = [claim, middle];
    else failed = middle;
  }
  return best;
}

/** By the variant's problem, so that a student who checks again does not wait again. */
const bestClaims = new WeakMap<object, Claim>();

async function bestClaim(posed: Challenge): Promise<Claim> {
  const best = bestClaims.get(posed.problem) ?? (await bisect(posed));
  bestClaims.set(posed.problem, best);
  return best;
}

export function describeAttempt({ verdict, reason }: Report): string {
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

  solve: bestClaim,

  async mark(posed, claim) {
    const { task, problem } = posed;
    const { name, whole } = measureOf(problem.region);
    if (!task.methods.includes(claim.method)) return noMarks(`The method “${claim.method}” is not allowed here.`);
    if (claim.size > task.most) return noMarks(`The ${name} may be at most ${task.most}.`);
    if (whole && !Number.isInteger(claim.size)) return noMarks(`The ${name} must be a whole number.`);
    const report = await tryClaim(posed, claim);
    if (report.verdict !== 'certified') return noMarks(describeAttempt(report));
    const { size: best } = await bestClaim(posed);
    if (claim.size >= tidy(nearEnough * best))
      return { share: 1, message: 'Certified, and about as large as the budget allows.' };
    return { share: claim.size / best, message: `Certified, but a larger ${name} is within the budget.` };
  },
};
