/** Opens each kind of link, and bundle files. A failure is shown, and nothing is opened in its place. */
import { type Bundle, certificationAt, readBundle, readHostedLink } from '../../../wasm/links/bundle.ts';
import type { Certification, Work } from '../../../wasm/links/certification.ts';
import { kindOf } from '../../../wasm/links/envelope.ts';
import { readProofLink, readWorkLink } from '../../../wasm/links/proof-link.ts';
import { replayBudget } from '../../../wasm/links/replay.ts';
import { readFile } from '../model/openFiles.ts';
import { mount } from '../shell/slots.ts';
import { getEngine } from '../state/engine.ts';
import { messageOf } from '../state/notices.ts';
import { closeWorkbench, type Manner, setWorkbench, type Workbench } from '../state/workbench.ts';
import { addressHeld, bareAddress, leaveAddressAlone } from './address-bar.ts';
import { fileNameIn, obtainBundle, obtainModel } from './find-model.ts';
import { VisitCards } from './VisitCards.tsx';
import { endVisit, lastClaim, opening, refusal, table, visitSignal } from './visit.ts';

async function show({ model, problem, options }: Work, manner: Manner = {}, announce?: (document: Workbench) => void) {
  const signal = visitSignal();
  const files = await obtainModel(model);
  signal.throwIfAborted();
  const { files: _, ...reference } = model;
  const document = { model: reference, problem, options };
  leaveAddressAlone(document);
  announce?.(document);
  await setWorkbench(document, { ...manner, files });
}

export async function openCertification(certification: Certification): Promise<void> {
  const { version: engine } = await getEngine();
  const { budget: _, ...options } = certification.options;
  // A radius is searched for beside the workbench, whose own verdict is about one size.
  const limits = certification.claim.radius ? undefined : { budget: replayBudget(certification, engine) };
  await show({ ...certification, options }, { limits }, (document) => {
    lastClaim.value = { certification, document, engine };
  });
}

async function showBundle(bundle: Bundle, name: string, result?: number) {
  const chosen = result ?? (bundle.results.length === 1 ? 0 : undefined);
  if (chosen !== undefined) await openCertification(certificationAt(bundle, chosen));
  else table.value = { bundle, name };
}

const openProof = (link: string) => openCertification(readProofLink(link));

/** By the kind that a link names. Any other kind goes to `openProof`, which says what is wrong with it. */
const openers = new Map<string | null, (link: string) => Promise<void>>([
  ['proof', openProof],
  ['work', (link) => show(readWorkLink(link))],
  ['assignment', async (link) => (await import('../course/opening.tsx')).openAssignmentLink(link)],
  ['submission', async (link) => (await import('../course/opening.tsx')).openSubmissionLink(link)],
  [
    'hosted',
    async (link) => {
      const hosted = readHostedLink(link);
      await showBundle(await obtainBundle(hosted), fileNameIn(hosted.url), hosted.result);
    },
  ],
]);

// This module is fetched only when there is something to open.
mount('aboveWorkbench', VisitCards);

async function visit(open: () => Promise<void>) {
  endVisit();
  // Otherwise the last verdict would stand beside a link that it has nothing to do with.
  closeWorkbench();
  addressHeld.value = false;
  const signal = visitSignal();
  opening.value = true;
  try {
    await open();
  } catch (error) {
    if (!signal.aborted) refusal.value = messageOf(error);
  }
  if (!signal.aborted) opening.value = false;
}

export function openLink(link: string): Promise<void> {
  return visit(() => (openers.get(kindOf(link)) ?? openProof)(link));
}

/** Rejects, changing nothing, if the file is not a whole bundle. */
export async function openBundleFile(file: File): Promise<void> {
  const bundle = readBundle((await readFile(file)).bytes);
  history.pushState(null, '', bareAddress());
  await visit(() => showBundle(bundle, file.name));
}
