import type { KindName, Task } from '../assignment.ts';
import { bounds } from './bounds.ts';
import { certify } from './certify.ts';
import { counterexample } from './counterexample.ts';
import type { Asked, Kind } from './kind.ts';
import { choice, number } from './questions.ts';
import { repair } from './repair.ts';
import { slopes } from './slopes.ts';
import { verifier } from './verifier.ts';

const kinds = { bounds, slopes, counterexample, certify, repair, verifier, choice, number };

export type AnswerOf<K extends KindName> = Awaited<ReturnType<(typeof kinds)[K]['solve']>>;

/** Only questions may lack a setup, so every other kind is given a whole variant. */
export const kindOf = (task: Task) => kinds[task.kind] as unknown as Kind<Task, unknown, Asked<Task>>;
