/** Tries an assignment on made-up students, so that a teacher hears of a bad task before a class does. */
import { InputError } from '../api/errors.ts';
import type { Assignment, Task } from './assignment.ts';
import type { Lab } from './lab.ts';
import { Sitting } from './sitting.ts';
import { varies } from './variants/setup.ts';

export interface Trial {
  task: Task;
  students: number;
  /** How many different variants they got. */
  variants: number;
  /** Someone could not earn full marks. */
  error?: string;
  /** It can be solved, but is a poor exercise. */
  warning?: string;
}

export const madeUpId = (index: number) => `s${String(index + 1).padStart(3, '0')}`;

/** Tries `count` students, or if `isLate`, as few as two. */
export async function tryTask(
  assignment: Assignment,
  task: Task,
  lab: Lab,
  count: number,
  isLate = () => false,
): Promise<Trial> {
  const most = task.setup && varies(task.setup) ? count : 1;
  let students = 0;
  const variants = new Set<string>();
  const found: Pick<Trial, 'error' | 'warning'> = {};
  while (students < most && !found.error && !(students >= 2 && isLate())) {
    const sitting = new Sitting(assignment, madeUpId(students++), lab);
    try {
      const drawn = await sitting.draw(task);
      variants.add(JSON.stringify(drawn?.variant));
      found.warning ??= drawn?.fault;
      const answer = await sitting.solveTask(task);
      const { share, message } = await sitting.mark(task, answer);
      if (share < 1) found.error = `the key for ${sitting.student} does not earn full marks: ${message}`;
      if (task.kind === 'certify' && (answer as { size: number }).size === 0) {
        found.error = `the budget and methods certify nothing for ${sitting.student}`;
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      found.error = error.message.replace(`task "${task.id}": `, '');
    }
  }
  return { task, students, variants: variants.size, ...found };
}

export function describeTrial({ task, students, variants, error, warning }: Trial): string {
  if (error) return `Not ready: ${error}`;
  if (warning) return `Solvable, but ${warning}`;
  return !task.setup || !varies(task.setup)
    ? 'Solvable, and the same for all'
    : `Solvable for ${students} students, in ${variants} variants`;
}
