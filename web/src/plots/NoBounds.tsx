import { outcome } from '../state/verification.ts';

export function NoBounds() {
  const { running, report } = outcome.value;
  const why = running
    ? 'The bounds are on their way.'
    : report
      ? 'This run gave no bounds to draw.'
      : 'There are no bounds yet.';
  return <p class="empty hint">{why}</p>;
}
