import { signal } from '@preact/signals';
import { watchForCrash } from './engine.ts';

export interface Notice {
  kind: 'error' | 'info';
  text: string;
  action?: { label: string; run(): void };
}

/** The one message on show. It stays until it is dismissed or replaced. */
export const notice = signal<Notice | null>(null);

export function notify(text: string, kind: Notice['kind'] = 'info', action?: Notice['action']) {
  notice.value = { kind, text, action };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Does something that the user asked for, and tells them if it fails. Resolves with whether it worked. */
export async function attempt(action: () => unknown): Promise<boolean> {
  if (notice.peek()?.kind === 'error') notice.value = null;
  try {
    await action();
    return true;
  } catch (error) {
    notify(messageOf(error), 'error');
    watchForCrash(error);
    return false;
  }
}
