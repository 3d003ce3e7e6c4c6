/**
 * A student's variant of a task: the first draw that the task's kind finds fit. Draws depend on the ids alone, and
 * fitness on plain evaluation and on the published methods, never on a search or a work count.
 */
import { InputError } from '../../api/errors.ts';
import type { LocalProblem } from '../../api/problem.ts';
import type { Network, Setup, Task } from '../assignment.ts';
import { leader, outputAt } from '../goals.ts';
import { kindOf } from '../kinds/index.ts';
import type { Lab } from '../lab.ts';
import { roundingGap } from '../numbers.ts';
import { Dice } from './dice.ts';
import { drawProblem, varies } from './setup.ts';
import { drawNetwork } from './weights.ts';

export interface Variant {
  network: Network;
  /** A class property names its label. */
  problem: LocalProblem;
  /** For a student's own verifier. */
  cases?: LocalProblem[];
}

export interface Drawn {
  variant: Variant;
  /** Why it is unfit. Only a task that does not vary is ever posed so. */
  fault?: string;
}

const mostDraws = 300;

async function draw(task: Task, setup: Setup, dice: Dice, lab: Lab): Promise<Drawn | undefined> {
  const kind = kindOf(task);
  const { vary } = setup;
  const problem = drawProblem(setup, dice.fork('input'));
  let network: Network | null = setup.network;
  if (vary?.weights && 'layers' in network) {
    const recipe = { shape: network, vary, problem, method: kind.workedBy?.(task) };
    network = await drawNetwork(recipe, dice.fork('weights'), lab);
  }
  if (!network) return undefined;
  const given: Variant = { network, problem };
  return lab.using(network, async (model) => {
    const { property } = problem;
    if (property.kind === 'class' && property.label === undefined) {
      const { label, lead } = leader(await outputAt(model, problem));
      given.problem = { ...problem, property: { ...property, label } };
      if (lead < roundingGap) return { variant: given, fault: 'two classes tie at the input' };
    }
    const variant = { ...given, ...(await kind.complete?.({ ...given, task, model, lab }, dice.fork('task'))) };
    return { variant, fault: await kind.fault({ ...variant, task, model, lab }) };
  });
}

/** Undefined for a question without a setup. */
export async function drawVariant(assignmentId: string, task: Task, student: string, lab: Lab) {
  const { setup } = task;
  if (!setup) return undefined;
  const dice = new Dice([assignmentId, setup.vary?.seed ?? task.id, varies(setup) ? student : '']);
  const faults = new Map<string, number>();
  for (let attempt = 0; attempt < mostDraws; attempt++) {
    const drawn = await draw(task, setup, dice.fork(attempt), lab);
    if (drawn && (!drawn.fault || !varies(setup))) return drawn;
    const fault = drawn?.fault ?? 'too few neurons have friendly bounds that cross zero';
    faults.set(fault, (faults.get(fault) ?? 0) + 1);
  }
  const [commonest] = [...faults].sort(([, a], [, b]) => b - a)[0] ?? [];
  throw new InputError(`none of ${mostDraws} draws for "${student}" is fit, mostly because ${commonest}`);
}
