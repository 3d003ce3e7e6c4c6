/** Results go to stdout; all else goes to stderr, where a terminal also shows one line of progress. */

const TERMINAL_INTERVAL_MS = 100;
const LOG_INTERVAL_MS = 10_000;
const ERASE_LINE = '\r\x1b[K';

let showing = false;
let lastShown = 0;

/** Names from files must not move the cursor or recolour the terminal. */
const asText = (text: string) => text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');

export function clearProgress(): void {
  if (showing) process.stderr.write(ERASE_LINE);
  showing = false;
}

export function print(text: string): void {
  clearProgress();
  process.stdout.write(`${asText(text)}\n`);
}

export function printJson(value: object): void {
  clearProgress();
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

export function note(text: string): void {
  clearProgress();
  process.stderr.write(`${asText(text)}\n`);
}

/** Call it as often as is convenient: a terminal is redrawn ten times a second, and a log gets a line now and then. */
export function showProgress(describe: () => string): void {
  const { isTTY, columns } = process.stderr;
  if (performance.now() - lastShown < (isTTY ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS)) return;
  lastShown = performance.now();
  if (!isTTY) {
    note(describe());
    return;
  }
  process.stderr.write(ERASE_LINE + asText(describe()).slice(0, (columns || 80) - 1));
  showing = true;
}
