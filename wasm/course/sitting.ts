import { InputError } from '../api/errors.ts';
import { parse } from '../api/schema.ts';
import type { Assignment, Task } from './assignment.ts';
import { inTask, requireTeacherCopy } from './documents.ts';
import { kindOf } from './kinds/index.ts';
import { type Asked, type Mark, noMarks } from './kinds/kind.ts';
import type { Lab } from './lab.ts';
import { remembered } from './remembered.ts';
import { type Submission, submissionOf } from './submission.ts';
import { varies } from './variants/setup.ts';
import { type Drawn, drawVariant } from './variants/variant.ts';

/** The tasks that do not vary are drawn once for a whole class. */
const drawnForAll = new WeakMap<Task, Promise<Drawn | undefined>>();

/** One student and one assignment: their variants, the key to them, and the marks that an answer earns. */
export class Sitting {
  readonly #drawn = new Map<Task, Promise<Drawn | undefined>>();

  /** `student` has been through `studentId`. */
  constructor(
    readonly assignment: Assignment,
    readonly student: string,
    readonly lab: Lab,
  ) {}

  draw(task: Task): Promise<Drawn | undefined> {
    const known = task.setup && varies(task.setup) ? this.#drawn : drawnForAll;
    return remembered(known, task, () =>
      inTask(task, () => drawVariant(this.assignment.id, task, this.student, this.lab)),
    );
  }

  async working<T extends Task, R>(task: T, work: (given: Asked<T>) => Promise<R>): Promise<R> {
    const { lab } = this;
    const { variant } = (await this.draw(task)) ?? {};
    return inTask(task, () =>
      variant ? lab.using(variant.network, (model) => work({ ...variant, task, model, lab })) : work({ task }),
    );
  }

  solveTask(task: Task): Promise<unknown> {
    return this.working(task, kindOf(task).solve);
  }

  async solve(): Promise<Submission> {
    requireTeacherCopy(this.assignment);
    const answers = new Map<string, unknown>();
    for (const task of this.assignment.tasks) answers.set(task.id, await this.solveTask(task));
    return submissionOf(this.assignment, this.student, answers);
  }

  /** Rejects only if the task is at fault, never the answer. */
  async mark(task: Task, answer: unknown): Promise<Mark> {
    const kind = kindOf(task);
    let checked: unknown;
    try {
      checked = parse(kind.answer, answer, 'answer');
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return noMarks(`The answer cannot be read (${error.message.slice(0, 200)}).`);
    }
    return this.working(task, (given) => kind.mark(given, checked));
  }
}
