/** Find an input, or an angle, at which the property fails. */
import * as z from 'zod/mini';
import { InputError } from '../../api/errors.ts';
import { numbersSchema } from '../../api/schema.ts';
import { mostBudget, type TaskOf } from '../assignment.ts';
import { boxOf, breaks, findByProbing, gridOf, type Point, parametersOf } from '../variants/probes.ts';
import { isTransformed } from '../variants/sizes.ts';
import { faultAtInput, type Kind, noMarks, type Posed } from './kind.ts';

type Hunt = Posed<TaskOf<'counterexample'>>;

/** A value this near to its range is moved into it, so that a rounded end still counts. */
const slack = 1e-5;
/** If more of the region fails, anyone would hit on a counterexample. */
const mostFailing = 0.34;

async function outsideRegion({ model, problem }: Hunt, { input, parameters }: Point): Promise<string | undefined> {
  if (isTransformed(problem.region)) {
    const [name, range] =
      parametersOf(problem.region).find(([name, [lower, upper]]) => {
        const value = parameters?.[name] ?? Number.NaN;
        return !(value >= lower && value <= upper);
      }) ?? [];
    return range && `The value of “${name}” must be from ${range[0]} to ${range[1]}.`;
  }
  const box = await boxOf(model, problem);
  if (input?.length !== box.length) return `The input must have ${box.length} values.`;
  const at = box.findIndex(([lower, upper], index) => {
    const value = input[index] ?? 0;
    return value < lower - slack * Math.max(1, Math.abs(lower)) || value > upper + slack * Math.max(1, Math.abs(upper));
  });
  return at < 0 ? undefined : `Value ${at + 1} is outside the region: it must be from ${box[at]?.join(' to ')}.`;
}

async function lazyGuesses({ model, problem }: Hunt): Promise<Point[]> {
  const points = await gridOf(model, problem);
  if (points.length > 0) return points;
  const box = await boxOf(model, problem);
  return [{ input: box.map(([lower]) => lower) }, { input: box.map(([, upper]) => upper) }];
}

export const counterexample: Kind<TaskOf<'counterexample'>, Point> = {
  answer: z.object({ input: z.optional(numbersSchema), parameters: z.optional(z.record(z.string(), z.number())) }),

  async fault(posed) {
    const { model, problem } = posed;
    const atInput = await faultAtInput(posed);
    if (atInput) return atInput;
    if (!(await findByProbing(model, problem)))
      return 'a person would hardly find a counterexample in so small a region';
    const guesses = await lazyGuesses(posed);
    let failing = 0;
    for (const guess of guesses) failing += Number(await breaks(model, problem, guess));
    return failing > mostFailing * guesses.length ? 'almost any guess is a counterexample' : undefined;
  },

  async solve({ model, problem }) {
    const probed = await findByProbing(model, problem);
    if (probed) return probed;
    const { noise: _, ...transformations } = problem.region;
    const transformed = isTransformed(problem.region);
    const searched = transformed ? { ...problem, region: transformations } : problem;
    const found = (await model.verify(searched, { budget: mostBudget })).counterexample;
    if (!found) throw new InputError('the engine finds no counterexample; make the region larger');
    return transformed ? { parameters: found.parameters } : { input: found.input };
  },

  async mark(posed, { input, parameters }) {
    const point = isTransformed(posed.problem.region) ? { parameters } : { input };
    const outside = await outsideRegion(posed, point);
    if (outside) return noMarks(outside);
    if (!(await breaks(posed.model, posed.problem, point))) return noMarks('The property still holds here.');
    return { share: 1, message: 'This is a counterexample: it is in the region, and the property fails.' };
  },
};
