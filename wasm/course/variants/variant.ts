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
import { drawNetworks } from './weights.ts';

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

function networksFor(task: Task, { network, vary }: Setup, problem: LocalProblem, dice: Dice, lab: Lab) {
  if (!vary?.weights || !('layers' in network)) return [network];
  return drawNetworks({ shape: network, vary, problem, method: kindOf(task).workedBy?.(task) }, dice, lab);
}

function judge(task: Task, given: Variant, dice: Dice, lab: Lab): Promise<Drawn> {
  const kind = kindOf(task);
  const { network, problem } = given;
  return lab.using(network, async (model) => {
    const { property } = problem;
    if (property.kind === 'class' && property.label === undefined) {
      const { label, lead } = leader(await outputAt(model, problem));
      given.problem = { ...problem, property: { ...property, label } };
      if (lead < roundingGap) return { variant: given, fault: 'two classes tie at the input' };
    }
    const variant = { ...given, ...(await kind.complete?.({ ...given, task, model, lab }, dice)) };
    return {
      variant,
      fault: await lab.once(task, ['fault', variant], () => kind.fault({ ...variant, task, model, lab })),
    };
  });
}

/** Undefined for a question without a setup. */
export async function drawVariant(assignmentId: string, task: Task, student: string, lab: Lab) {
  const { setup } = task;
  if (!setup) return undefined;
  const dice = new Dice([assignmentId, setup.vary?.seed ?? task.id, varies(setup) ? student : '']);
  const faults = new Map<string, number>();
  const count = (fault: string) => faults.set(fault, (faults.get(fault) ?? 0) + 1);
  for (let attempt = 0; attempt < mostDraws; attempt++) {
    const own = dice.fork(attempt);
    const problem = drawProblem(setup, own.fork('input'));
    const networks = await networksFor(task, setup, problem, own.fork('weights'), lab);
    if (networks.length === 0) count('too few neurons have friendly bounds that cross zero');
    for (const network of networks) {
      const drawn = await judge(task, { network, problem: { ...problem } }, own.fork('task'), lab);
      if (!drawn.fault || !varies(setup)) return drawn;
      count(drawn.fault);
    }
  }
  const [commonest] = [...faults].sort(([, a], [, b]) => b - a)[0] ?? [];
  throw new InputError(`none of ${mostDraws} draws for "${student}" is fit, mostly because ${commonest}`);
}
