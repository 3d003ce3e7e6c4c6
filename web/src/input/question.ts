import { signal } from '@preact/signals';
import type { Choice } from '../../../wasm/inputs/ambiguity.ts';

/** The user closed a question without answering it. */
export class Cancelled extends Error {}

export const question = signal<{ text: string; choices: Choice[]; answer(choice?: Choice): void } | null>(null);

export async function ask(text: string, choices: Choice[]): Promise<Choice> {
  question.peek()?.answer();
  const choice = await new Promise<Choice | undefined>((resolve) => {
    const answer = (chosen?: Choice) => {
      if (question.peek()?.answer === answer) question.value = null;
      resolve(chosen);
    };
    question.value = { text, choices, answer };
  });
  if (!choice) throw new Cancelled('The file was not opened.');
  return choice;
}
