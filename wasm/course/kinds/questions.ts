/** Choice and number questions. Their keys are in the teacher's copy alone. */
import * as z from 'zod/mini';
import { InputError } from '../../api/errors.ts';
import type { TaskOf } from '../assignment.ts';
import { readTyped } from '../numbers.ts';
import { type Asked, faultAtInput, type Kind, noMarks } from './kind.ts';

const noKey = () => new InputError('it has no key');

export const choice: Kind<TaskOf<'choice'>, string[], Asked<TaskOf<'choice'>>> = {
  answer: z.array(z.string()).check(z.maxLength(100)),
  fault: faultAtInput,

  check({ choices, key, multiple }, copy) {
    const ids = new Set(choices.map(({ id }) => id));
    if (ids.size < choices.length) throw new InputError('two choices have the same id');
    if (copy === 'teacher' && !key) throw new InputError('no choice is marked as right');
    if (key?.some((id) => !ids.has(id))) throw new InputError('its key names a choice that it does not have');
    if (key && key.length > 1 && !multiple) throw new InputError('several choices are right, so set "multiple"');
  },

  async solve({ task: { key } }) {
    if (!key) throw noKey();
    return key;
  },

  /** Each wrong choice cancels a right one. */
  async mark({ task: { key, multiple } }, answer) {
    if (!key) throw noKey();
    const chosen = [...new Set(answer)];
    if (!multiple && chosen.length > 1) return noMarks('Only one choice may be made.');
    const right = chosen.filter((id) => key.includes(id)).length;
    const share = Math.max(0, 2 * right - chosen.length) / new Set(key).size;
    return { share, message: share === 1 ? 'Right.' : share > 0 ? 'Partly right.' : 'Not right.' };
  },
};

async function rightNumber({ task: { key }, model, problem }: Asked<TaskOf<'number'>>): Promise<number> {
  if (typeof key === 'number') return key;
  if (!key || !model || !problem) throw noKey();
  const { margin } = await model.verify(problem, { method: key.margin });
  if (margin === null) throw new InputError('the method gives no margin on this region');
  return margin;
}

export const number: Kind<TaskOf<'number'>, string, Asked<TaskOf<'number'>>> = {
  answer: z.string().check(z.maxLength(100)),
  fault: faultAtInput,

  check({ key, setup, tolerance }, copy) {
    if (copy === 'teacher' && key === undefined) throw noKey();
    if (typeof key === 'object' && !setup) throw new InputError('a margin as its key needs a setup');
    if (typeof key === 'object' && tolerance === 0) throw new InputError('a margin as its key needs a tolerance');
  },

  solve: async (asked) => String(await rightNumber(asked)),

  async mark(asked, typed) {
    const [given, right] = [readTyped(typed), await rightNumber(asked)];
    if (Number.isNaN(given)) return noMarks('This is not a number such as 1.5 or -3/2.');
    // 0.3 − 0.2 is a little more than 0.1 in binary.
    const isRight = Math.abs(given - right) <= asked.task.tolerance + 1e-12 * Math.abs(right);
    return isRight ? { share: 1, message: 'Right.' } : noMarks('Not right.');
  },
};
