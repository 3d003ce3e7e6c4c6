/** A student's own verifier: each of its claims is proved, refuted or left undecided. */
import * as z from 'zod/mini';
import { InputError } from '../../api/errors.ts';
import type { LocalProblem } from '../../api/problem.ts';
import { numbersSchema } from '../../api/schema.ts';
import type { TaskOf } from '../assignment.ts';
import { type Goal, leader, marginAt, outputAt } from '../goals.ts';
import { shortly } from '../numbers.ts';
import { findByProbing } from '../variants/probes.ts';
import { drawProblem } from '../variants/setup.ts';
import { checkSizes, resized } from '../variants/sizes.ts';
import { withAnyProperty } from '../variants/weights.ts';
import { type Finding, faultAtInput, type Kind, type Posed } from './kind.ts';

type Exam = Posed<TaskOf<'verifier'>>;

const resultSchema = z.object({
  verdict: z.optional(z.enum(['certified', 'falsified', 'unknown'])),
  lower: z.optional(numbersSchema),
  upper: z.optional(numbersSchema),
});

export type Result = z.infer<typeof resultSchema>;

interface Judged extends Finding {
  earned: number;
  /** What the reference method earns. */
  worth: number;
}

/** Bounds this near to the reference's width count as equal to it. */
const samePrecision = 0.99;
const undecidedCredit = 0.5;
/** Of the whole task: a verifier that is ever wrong is of little use. */
const wrongVerdictCost = 0.5;
const drawsPerCase = 20;

async function referenceBounds({ task, model }: Exam, problem: LocalProblem) {
  const anything = withAnyProperty(problem, model.info.outputSize);
  const { bounds } = await model.verify(anything, { method: task.reference, arithmetic: 'exact' });
  if (!bounds) throw new InputError('the bounds overflow on this region');
  return bounds;
}

const referenceProves = async ({ task, model }: Exam, problem: LocalProblem) =>
  (await model.verify(problem, { method: task.reference, arithmetic: 'exact' })).verdict === 'certified';

async function judgeBounds(exam: Exam, problem: LocalProblem, { lower, upper }: Result): Promise<Judged> {
  const { task, model } = exam;
  const size = model.info.outputSize;
  if (lower?.length !== size || upper?.length !== size) {
    return { status: 'missing', text: `There must be ${size} lower and ${size} upper bounds.`, earned: 0, worth: 1 };
  }
  const reference = await referenceBounds(exam, problem);
  const claims = lower.flatMap((least, output) =>
    [1, -1].flatMap((sign) => {
      const bound = sign > 0 ? least : (upper[output] ?? 0);
      const ends = [reference.lower[output], reference.upper[output]];
      const [known = 0, far = 0] = sign > 0 ? ends : ends.reverse();
      const eased = sign * bound - task.allowance * Math.max(1, Math.abs(bound));
      if (eased <= sign * known) return [];
      // A claim beyond the far end is as false as one just past it, which cannot overflow.
      const constant = -Math.min(eased, sign * far + 1);
      const goal: Goal = { coefficients: lower.map((_, other) => (other === output ? sign : 0)), constant };
      return [{ goal, output, sign, bound }];
    }),
  );
  const widthOf = (from: number[], to: number[]) =>
    from.reduce((sum, end, at) => sum + Math.max(0, (to[at] ?? 0) - end), 0);
  const ratio = widthOf(reference.lower, reference.upper) / widthOf(lower, upper);
  const precision = ratio < samePrecision ? ratio : 1;
  const tightness =
    precision < 1 ? `${shortly(1 / ratio)} times as wide as the reference.` : 'At least as tight as the reference.';
  const sound: Judged = { status: 'sound', text: tightness, earned: precision, worth: 1 };
  if (claims.length === 0) return sound;
  const property = { kind: 'linear' as const, constraints: claims.map(({ goal }) => goal) };
  const { verdict, counterexample } = await model.verify(
    { ...problem, property },
    { arithmetic: 'exact', budget: task.budget },
  );
  if (verdict === 'certified') return sound;
  const valueAt = (output: number) => counterexample?.output[output] ?? Number.NaN;
  const [escaped] = claims.toSorted(
    (a, b) => a.sign * (valueAt(a.output) - a.bound) - b.sign * (valueAt(b.output) - b.bound),
  );
  if (!counterexample || !escaped) {
    const text = 'Neither proved nor refuted within the budget.';
    return { status: 'undecided', text, earned: undecidedCredit * precision, worth: 1 };
  }
  const side = escaped.sign > 0 ? 'below your lower' : 'above your upper';
  const text = `Output ${escaped.output} reaches ${valueAt(escaped.output).toPrecision(6)}, ${side} bound of ${escaped.bound}.`;
  return { status: 'refuted', text, input: counterexample.input, earned: 0, worth: 1 };
}

async function judgeVerdict(exam: Exam, problem: LocalProblem, { verdict: claimed }: Result): Promise<Judged> {
  const { task, model } = exam;
  const worth = Number(await referenceProves(exam, problem));
  const judged = (status: Finding['status'], text: string, earned = 0): Judged => ({ status, text, earned, worth });
  if (!claimed) return judged('missing', 'There is no verdict.');
  if (claimed === 'unknown')
    return judged('sound', `Nothing is claimed${worth ? ', though the reference proves it' : ''}.`);
  const { verdict, counterexample } = worth
    ? { verdict: 'certified', counterexample: null }
    : await model.verify(problem, { arithmetic: 'exact', budget: task.budget });
  if (verdict === claimed) return judged('sound', `Confirmed: it is ${verdict}.`, Number(verdict === 'certified'));
  if (verdict === 'certified') return judged('refuted', 'The property is proved to hold.');
  if (!counterexample) return judged('undecided', 'Neither proved nor refuted within the budget.');
  if (marginAt(problem, counterexample.output) > -task.allowance)
    return judged('undecided', 'It fails only within the allowance.');
  return {
    ...judged('refuted', 'An input in the region breaks the property.'),
    input: counterexample.input,
  };
}

export const verifier: Kind<TaskOf<'verifier'>, Result[]> = {
  answer: z.array(resultSchema).check(z.maxLength(100)),
  check: ({ setup, sizes }) => checkSizes(setup.region, sizes),
  content: ({ asks, sizes }) => [asks, sizes],

  /** Each size gets an input of its own, and they are shuffled so that the order tells nothing. */
  async complete({ task, model }, dice) {
    const cases: LocalProblem[] = [];
    for (const size of dice.shuffled(task.sizes)) {
      for (let attempt = 1; ; attempt++) {
        const problem = resized(drawProblem(task.setup, dice), size);
        const { property } = problem;
        if (property.kind === 'class') {
          problem.property = { ...property, label: property.label ?? leader(await outputAt(model, problem)).label };
        }
        if (attempt < drawsPerCase && task.asks === 'verdicts' && (await faultAtInput({ model, problem }))) continue;
        cases.push(problem);
        break;
      }
    }
    return { cases };
  },

  async fault({ task, model, cases = [] }) {
    if (task.asks === 'bounds') return undefined;
    let [holds, fails] = [false, false];
    for (const problem of cases) {
      const proved = (await model.verify(problem, { method: 'deeppoly', arithmetic: 'exact' })).verdict === 'certified';
      holds ||= proved;
      fails ||= !proved && Boolean(await findByProbing(model, problem));
      if (holds && fails) return undefined;
    }
    return holds ? 'no case plainly fails, so "certified" could be guessed' : 'DeepPoly proves no case';
  },

  async solve(exam) {
    const results: Result[] = [];
    for (const problem of exam.cases ?? []) {
      if (exam.task.asks === 'bounds') results.push(await referenceBounds(exam, problem));
      else results.push({ verdict: (await referenceProves(exam, problem)) ? 'certified' : 'unknown' });
    }
    return results;
  },

  async mark(exam, results) {
    const judge = exam.task.asks === 'bounds' ? judgeBounds : judgeVerdict;
    const judged: Judged[] = [];
    for (const [at, problem] of (exam.cases ?? []).entries())
      judged.push(await judge(exam, problem, results[at] ?? {}));
    const sum = (part: 'earned' | 'worth') => judged.reduce((total, one) => total + one[part], 0);
    const counts = (['sound', 'refuted', 'undecided', 'missing'] as const).flatMap((status) => {
      const { length } = judged.filter((one) => one.status === status);
      return length > 0 ? [`${length} ${status}`] : [];
    });
    const isSound = judged.every(({ status }) => status === 'sound');
    const precision = sum('worth') > 0 ? Math.min(1, sum('earned') / sum('worth')) : Number(isSound);
    const wrongVerdicts =
      exam.task.asks === 'verdicts' ? judged.filter(({ status }) => status === 'refuted').length : 0;
    const share = Math.max(0, precision - wrongVerdictCost * wrongVerdicts);
    return {
      share,
      message: `Cases: ${counts.join(', ')}.${isSound && share < 1 ? ' The reference is more precise.' : ''}`,
      findings: judged.map(({ earned: _, worth: __, ...finding }) => finding),
    };
  },
};
