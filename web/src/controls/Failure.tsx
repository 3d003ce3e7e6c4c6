import { asSentence } from './format.ts';

export function Failure({ error }: { error?: Error | string | null }) {
  if (!error) return null;
  return (
    <p class="problem" role="alert">
      {asSentence(typeof error === 'string' ? error : error.message)}
    </p>
  );
}
