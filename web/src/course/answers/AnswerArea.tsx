import './answers.css';
import type { ComponentType } from 'preact';
import type { KindName, Task } from '../../../../wasm/course/assignment.ts';
import type { Asked, Mark } from '../../../../wasm/course/kinds/kind.ts';
import type { Sitting } from '../../../../wasm/course/sitting.ts';
import type { Variant } from '../../../../wasm/course/variants/variant.ts';
import type { Answering } from './answering.ts';
import { Hunt } from './Hunt.tsx';
import { OwnVerifier } from './OwnVerifier.tsx';
import { ChoiceQuestion, NumberQuestion } from './Questions.tsx';
import { Repair } from './Repair.tsx';
import { SizeClaim } from './SizeClaim.tsx';
import { SlopeSliders } from './SlopeSliders.tsx';
import { Worksheet } from './Worksheet.tsx';

const areas: { [K in KindName]: ComponentType<Answering<K>> } = {
  bounds: Worksheet,
  slopes: SlopeSliders,
  counterexample: Hunt,
  certify: SizeClaim,
  repair: Repair,
  verifier: OwnVerifier,
  choice: ChoiceQuestion,
  number: NumberQuestion,
};

interface Props {
  sitting: Sitting;
  task: Task;
  variant?: Variant;
  answer: unknown;
  mark?: Mark;
  onAnswer(answer: unknown): void;
}

export function AnswerArea({ sitting, ...given }: Props) {
  const Area = areas[given.task.kind] as unknown as ComponentType<object>;
  const working = (work: (posed: Asked<Task>) => Promise<unknown>) => sitting.working(given.task, work);
  return <Area {...{ ...given, student: sitting.student, working }} />;
}
