import { useMemo, useState } from 'preact/hooks';
import { fileAddress, markdownLink } from '../../../wasm/links/address.ts';
import { sizeOf } from '../../../wasm/links/certification.ts';
import { type Option, Segmented, Select } from '../controls/Choice.tsx';
import { Dialog } from '../controls/Dialog.tsx';
import { useTask } from '../controls/useTask.ts';
import { getEngine } from '../state/engine.ts';
import { messageOf } from '../state/notices.ts';
import { outcome } from '../state/verification.ts';
import { modelFiles, workbench } from '../state/workbench.ts';
import { BundleForm } from './BundleForm.tsx';
import { defaultSource, linkFor, type ModelSource, referenceFor, type Shareable } from './current-link.ts';
import { EmbedForm } from './EmbedForm.tsx';
import { AddressField, CopyField, LengthWarning, UrlField, Warning } from './link-parts.tsx';
import { publicAddress } from './public-address.ts';
import { QrCode } from './QrCode.tsx';

const forms = [
  { value: 'link', label: 'Link' },
  { value: 'qr', label: 'QR code' },
  { value: 'embed', label: 'Embed' },
  { value: 'bundle', label: 'Bundle' },
] as const;

type Form = (typeof forms)[number]['value'];

/** Base32 takes eight characters for five bytes, and a link has at most a million. */
const mostInlineBytes = 500_000;

const sources: Option<ModelSource>[] = [
  { value: 'file', label: 'Ask the reader for the file' },
  { value: 'url', label: 'Fetch it from an address' },
  { value: 'inline', label: 'Put it in the link' },
];

const revealedOfModel: Record<ModelSource, string> = {
  gallery: 'The network is the gallery’s.',
  site: 'The network is this site’s.',
  inline: 'It also holds the whole network, weights included.',
  url: 'Of the network, it holds the name, hash and address.',
  file: 'Of the network, it holds only the name and hash.',
};

function Revealed({ work, source }: { work: Shareable; source: ModelSource }) {
  const { problem } = work.document;
  const parts =
    problem.kind === 'vnnlib'
      ? ['the whole VNN-LIB text']
      : [problem.input.picture ? 'the picture' : 'the input’s values', 'the region', 'the property'];
  if (problem.classNames || problem.featureNames) parts.push('the names');
  if (work.report) parts.push(work.report.counterexample ? 'the verdict with its counterexample' : 'the verdict');
  return (
    <p class="hint">
      <strong>Anyone with the link can read</strong> {new Intl.ListFormat('en-GB').format(parts)}.{' '}
      {revealedOfModel[source]} Nothing is uploaded.
    </p>
  );
}

function tryLink(write: () => string): { link: string } | { link?: undefined; error: string } {
  try {
    return { link: write() };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

function LinkForms({ form, work: finished }: { form: Exclude<Form, 'bundle'>; work: Shareable }) {
  // An embedding is something to work on, and may hide the verdict, so it claims none.
  const work = form === 'embed' ? { ...finished, report: null } : finished;
  const { model } = work.document;
  const [source, setSource] = useState(defaultSource(work));
  const [url, setUrl] = useState(model.url ?? '');
  const page = publicAddress.value;
  const written = useMemo(
    () => tryLink(() => linkFor(work, referenceFor(work, source, url), page)),
    [work.document, work.report, source, url, page],
  );
  const { link } = written;
  const title = `${model.name} in polycert`;
  return (
    <>
      <AddressField />
      {link === undefined && <Warning>{written.error} Share a bundle instead.</Warning>}
      {link && form === 'link' && (
        <>
          <CopyField primary label="Link" text={link} />
          <LengthWarning link={link}>For a short one, host a bundle.</LengthWarning>
          <CopyField label="Markdown" text={markdownLink(`Check ${title}`, link)} />
        </>
      )}
      {link && form === 'qr' && <QrCode link={link} />}
      {link && form === 'embed' && <EmbedForm link={link} title={title} />}
      {source !== 'gallery' && source !== 'site' && (
        <Select
          label="Network"
          value={source}
          options={sources.filter(({ value }) => value !== 'inline' || sizeOf(work.files) <= mostInlineBytes)}
          onChange={setSource}
        />
      )}
      {source === 'url' && (
        <UrlField
          label="Address of the network’s file"
          value={url}
          placeholder="https://example.org/model.onnx"
          onChange={(text) => setUrl(text && fileAddress(text))}
        />
      )}
      <Revealed work={work} source={source} />
    </>
  );
}

function introduction(form: Form, { report }: Shareable): string | null {
  if (form === 'bundle') return null;
  if (form === 'embed') return 'Put this problem in a course page or an article. It runs in each reader’s browser.';
  if (!report) return 'There is no result yet, so the link holds the problem and claims nothing.';
  return `The link claims “${report.verdict}”. Whoever opens it runs the check again, in their own browser.`;
}

export function ShareDialog({ onClose }: { onClose(): void }) {
  const [form, setForm] = useState<Form>('link');
  const { value: engine } = useTask(async () => (await getEngine()).version, []);
  const { report, running } = outcome.value;
  const [document, files] = [workbench.value, modelFiles.value];
  if (!document || !files || !engine) return null;
  const work = { document, files, engine, report: running ? null : report };
  const text = introduction(form, work);
  return (
    <Dialog title="Share" onClose={onClose}>
      <div class="stack share-forms">
        <Segmented label="Way of sharing" value={form} options={forms} onChange={setForm} />
      </div>
      {text && <p>{text}</p>}
      {form === 'bundle' ? <BundleForm work={work} /> : <LinkForms form={form} work={work} />}
    </Dialog>
  );
}
