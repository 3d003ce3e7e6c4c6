import { InputError } from '../api/errors.ts';

const longestId = 100;

/** The same ID however it was typed or pasted. Upper case comes first so that ß and SS agree. */
export function foldId(typed: string): string {
  const visible = typed.normalize('NFKC').replace(/\p{Cf}/gu, '');
  return visible.trim().replace(/\s+/g, ' ').toUpperCase().toLowerCase().normalize('NFKC');
}

export function studentId(typed: string): string {
  const id = foldId(typed);
  if (id === '') throw new InputError('The student ID is empty.');
  if (id.length > longestId) throw new InputError(`A student ID has at most ${longestId} characters.`);
  if (/\p{Cc}/u.test(id)) throw new InputError('The student ID holds a control character.');
  return id;
}

/** What a student might type for a platform's name for them: the name, and for an address also its first part. */
export function spellingsOf(name: string): string[] {
  const id = foldId(name);
  return [...new Set([id, id.replace(/@.*/, '')])].filter(Boolean);
}
