import type { ComponentChildren } from 'preact';

interface Props {
  title: string;
  /** A few words that say what the step is for. */
  lead: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** One of the numbered parts of the question. */
export function Step({ title, lead, actions, children }: Props) {
  return (
    <section class="step stack" aria-label={title}>
      <div class="step-heading">
        <div class="step-title">
          <h2>{title}</h2>
          <span class="hint">{lead}</span>
        </div>
        <div class="step-actions">{actions}</div>
      </div>
      {children}
    </section>
  );
}
