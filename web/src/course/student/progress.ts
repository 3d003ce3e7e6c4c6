import { signal } from '@preact/signals';
import { InputError } from '../../../../wasm/api/errors.ts';
import type { Assignment, Task } from '../../../../wasm/course/assignment.ts';
import { kindOf } from '../../../../wasm/course/kinds/index.ts';
import type { Mark } from '../../../../wasm/course/kinds/kind.ts';
import { type Answers, answersIn, type Submission, stampOf, submissionOf } from '../../../../wasm/course/submission.ts';
import { recall, remember } from '../../state/storage.ts';

type Saved = Submission['answers'][number];

/** One student's answers. Each is stored by itself, so that two tabs on different tasks lose nothing. */
export class Progress {
  readonly answers = signal<Answers>(new Map());
  /** Only for answers as they stand now. */
  readonly marks = signal<ReadonlyMap<string, Mark>>(new Map());
  /** Tasks that the teacher has changed since they were answered. */
  readonly stale = signal<Task[]>([]);
  readonly isBlocked = signal(false);
  /** Whether there have been answers since the file was last saved. */
  readonly unsaved = signal(false);

  /** A preview is not `kept`. */
  constructor(
    readonly assignment: Assignment,
    readonly student: string,
    private readonly kept: boolean,
  ) {}

  #key(task: Task): string {
    return JSON.stringify(['answer', this.assignment.id, this.student, task.id]);
  }

  async load(): Promise<this> {
    if (!this.kept) return this;
    this.isBlocked.value = !(await remember('storage-works', true));
    const saved = await Promise.all(this.assignment.tasks.map((task) => recall<Saved>(this.#key(task))));
    this.answers.value = this.#standing({ ...this.submission(), answers: saved.flatMap((entry) => entry ?? []) });
    return this;
  }

  #standing(submission: Submission): Answers {
    const { tasks } = this.assignment;
    const { answers, stale } = answersIn(submission, tasks);
    this.stale.value = stale;
    const readable = tasks.filter((task) => kindOf(task).answer.safeParse(answers.get(task.id)).success);
    return new Map(readable.map(({ id }) => [id, answers.get(id)]));
  }

  answer(task: Task, answer: unknown): void {
    this.answers.value = new Map(this.answers.peek()).set(task.id, answer);
    this.marks.value = new Map([...this.marks.peek()].filter(([id]) => id !== task.id));
    if (this.stale.peek().includes(task)) this.stale.value = this.stale.peek().filter((other) => other !== task);
    if (!this.kept) return;
    this.unsaved.value = true;
    const saved: Saved = { task: task.id, stamp: stampOf(task, this.student), answer };
    void remember(this.#key(task), saved).then((stored) => {
      if (!stored) this.isBlocked.value = true;
    });
  }

  record(task: Task, answer: unknown, mark: Mark): void {
    if (this.answers.peek().get(task.id) === answer) this.marks.value = new Map(this.marks.peek()).set(task.id, mark);
  }

  /** Takes up the answers in a saved file, and returns how many. Tasks that it does not answer stay as they are. */
  resumeFrom(submission: Submission): number {
    if (submission.assignment !== this.assignment.id) throw new InputError('This file is for another assignment.');
    if (submission.student !== this.student)
      throw new InputError(`This file was made with the ID “${submission.student}”.`);
    const answers = this.#standing(submission);
    for (const task of this.assignment.tasks) if (answers.has(task.id)) this.answer(task, answers.get(task.id));
    return answers.size;
  }

  submission(): Submission {
    return submissionOf(this.assignment, this.student, this.answers.peek(), new Date());
  }
}
