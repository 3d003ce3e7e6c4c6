import { Button } from '../controls/Button.tsx';
import { Dialog } from '../controls/Dialog.tsx';
import { asSentence } from '../controls/format.ts';
import { question } from './question.ts';

export function QuestionDialog() {
  if (!question.value) return null;
  const { text, choices, answer } = question.value;
  return (
    <Dialog key={answer} title="How should this file be read?" onClose={() => answer()}>
      <p>{text}</p>
      <div class="row">
        {choices.map((choice) => (
          <Button key={choice.label} onClick={() => answer(choice)}>
            {asSentence(choice.label)}
          </Button>
        ))}
      </div>
    </Dialog>
  );
}
