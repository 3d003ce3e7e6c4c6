import type { KindName, TaskOf } from '../../../../wasm/course/assignment.ts';
import type { AnswerOf } from '../../../../wasm/course/kinds/index.ts';
import type { Mark, Posed } from '../../../../wasm/course/kinds/kind.ts';
import type { Variant } from '../../../../wasm/course/variants/variant.ts';

/** What the controls for one kind of task are given. They last as long as the task is on screen. */
export interface Answering<K extends KindName> {
  task: TaskOf<K>;
  student: string;
  variant: Variant;
  answer?: AnswerOf<K>;
  /** Of the answer as it stands. */
  mark?: Mark;
  onAnswer(answer: AnswerOf<K> | undefined): void;
  /** Lends the variant's network to `work`. */
  working<R>(work: (posed: Posed<TaskOf<K>>) => Promise<R>): Promise<R>;
}
