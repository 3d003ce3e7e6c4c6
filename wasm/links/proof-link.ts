/** The links that carry one problem: with a claim about it, or without. */
import { type Certification, certificationSchema, type Work, workSchema } from './certification.ts';
import { readFragment, writeFragment } from './envelope.ts';
import type { Format } from './frame.ts';
import { LinkError } from './link-error.ts';

export const proofFormat: Format<Certification> = { kind: 'proof', version: 1, schema: certificationSchema };
export const workFormat: Format<Work> = { kind: 'work', version: 1, schema: workSchema };

/** Chat and mail programs cut, wrap or refuse longer addresses. */
export const comfortableLinkLength = 2000;
/** A model up to this size travels in the link, unless it can be found another way. */
export const tinyModelBytes = 4096;

/**
 * `page` is the address of a polycert site. The witness is left out where it would push the link past the
 * comfortable length, or add more than a quarter to one that is past it already: a re-run finds it again.
 */
export function writeProofLink(certification: Certification, page: string): string {
  const { witness, ...claim } = certification.claim;
  const without = `${page}#${writeFragment(proofFormat, { ...certification, claim })}`;
  if (!witness) return without;
  const room = without.length < comfortableLinkLength ? comfortableLinkLength - 1 : 1.25 * without.length;
  try {
    const whole = `${page}#${writeFragment(proofFormat, certification)}`;
    return whole.length <= room ? whole : without;
  } catch (error) {
    if (error instanceof LinkError && error.fault === 'oversized') return without;
    throw error;
  }
}

export const readProofLink = (address: string): Certification => readFragment(proofFormat, address);

export const writeWorkLink = (work: Work, page: string): string => `${page}#${writeFragment(workFormat, work)}`;
export const readWorkLink = (address: string): Work => readFragment(workFormat, address);
