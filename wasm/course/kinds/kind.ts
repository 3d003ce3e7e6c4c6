/** What every kind of task provides. */
import type * as z from 'zod/mini';
import type { Model } from '../../api/engine.ts';
import type { Assignment, Task } from '../assignment.ts';
import { marginAt, outputAt } from '../goals.ts';
import type { Lab } from '../lab.ts';
import { roundingGap } from '../numbers.ts';
import type { Dice } from '../variants/dice.ts';
import type { Variant } from '../variants/variant.ts';

/** A task, a student's variant of it, and that variant's network in the engine. */
export interface Posed<T extends Task> extends Variant {
  task: T;
  model: Model;
  lab: Lab;
}

/** A question need not have a network. */
export type Asked<T extends Task> = Partial<Posed<T>> & { task: T };

export interface Finding {
  status: 'sound' | 'refuted' | 'undecided' | 'missing';
  text: string;
  /** An input in the case's region that escapes the claim. */
  input?: number[];
}

export interface Mark {
  /** Of the task's points, from 0 to 1. */
  share: number;
  /** For the student. It never gives the answer. */
  message: string;
  /** The id of a worksheet's first wrong step. */
  step?: string;
  /** One for each case of a student's own verifier. */
  findings?: Finding[];
}

export interface Kind<T extends Task, Answer, Given = Posed<T>> {
  answer: z.ZodMiniType<Answer>;
  /** Throws InputError if the task's parts do not fit each other. */
  check?(task: T, copy: Assignment['copy']): void;
  /** What, beside the setup, decides the variant or the meaning of an answer. */
  content?(task: T): unknown;
  /** The method whose numbers must be friendly. */
  workedBy?(task: T): 'interval' | 'deeppoly';
  /** The kind's own part of a draw. */
  complete?(posed: Posed<T>, dice: Dice): Promise<Partial<Variant>>;
  /** Why a draw is unsolvable or trivial, to follow "because". */
  fault(posed: Posed<T>): Promise<string | undefined>;
  solve(given: Given): Promise<Answer>;
  mark(given: Given, answer: Answer): Promise<Mark>;
}

export const noMarks = (message: string): Mark => ({ share: 0, message });

export async function faultAtInput({ model, problem }: Pick<Posed<Task>, 'model' | 'problem'>) {
  const holds = marginAt(problem, await outputAt(model, problem)) > roundingGap;
  return holds ? undefined : 'the property already fails at the input';
}
