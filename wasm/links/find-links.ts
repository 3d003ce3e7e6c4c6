import { statedCharacters } from './envelope.ts';

export interface FoundLink {
  link: string;
  /** Counted from 1. */
  line: number;
}

/** Every link of the given kinds in Markdown, LaTeX, HTML, JSON or plain text, damaged ones included. */
export function findLinks(text: string, kinds: string[]): FoundLink[] {
  const pattern = new RegExp(`(?:#|%23)((?:${kinds.join('|')})\\d+\\.)(\\w*)`, 'g');
  const found: FoundLink[] = [];
  let [line, scanned] = [1, 0];
  for (const { 0: whole, 1: tag, 2: letters = '', index } of text.matchAll(pattern)) {
    const before = text.slice(scanned, index);
    line += before.split('\n').length - 1;
    scanned = index;
    const page = /https?:\/\/[^\s"'<>(){}[\]\\]*(?=\\?$)/.exec(before.slice(-2000))?.[0] ?? '';
    found.push({ link: `${page}#${tag}${unwrapped(letters, text, index + whole.length)}`, line });
  }
  return found;
}

/** Mail programs break long lines: take the following ones too, until the link has the length that it states. */
function unwrapped(start: string, text: string, position: number): string {
  const nextLine = /[ \t]*\r?\n[ \t>]*([A-Z2-7]+)/y;
  nextLine.lastIndex = position;
  let letters = start;
  while (!/^[A-Z2-7]{8}/.test(letters) || letters.length < statedCharacters(letters)) {
    const more = nextLine.exec(text)?.[1];
    if (!more) break;
    letters += more;
  }
  return letters;
}
