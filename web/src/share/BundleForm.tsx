import { Download } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { sha256 } from '../../../wasm/api/hash.ts';
import { fileAddress } from '../../../wasm/links/address.ts';
import { bundleExtension, writeHostedLink } from '../../../wasm/links/bundle.ts';
import { Button } from '../controls/Button.tsx';
import { download } from '../controls/download.ts';
import { Failure } from '../controls/Failure.tsx';
import { useTask } from '../controls/useTask.ts';
import { bundleFor, type Shareable } from './current-link.ts';
import { AddressField, CopyField, UrlField } from './link-parts.tsx';
import { publicAddress } from './public-address.ts';
import { QrCode } from './QrCode.tsx';

export function BundleForm({ work }: { work: Shareable }) {
  const [url, setUrl] = useState('');
  const { report } = work;
  const { value: bundle, error } = useTask(async () => {
    const bytes = report && bundleFor(work, report);
    return bytes && { bytes, sha256: await sha256(bytes) };
  }, [report]);
  if (!report) return <p>A bundle holds a result. Let the search finish, or stop it.</p>;
  if (error) return <Failure error={error} />;
  const name = work.document.model.name.replace(/\.onnx(?:\.gz)?$/i, '') + bundleExtension;
  const link = bundle && url && writeHostedLink({ sha256: bundle.sha256, url }, publicAddress.value);
  return (
    <>
      <p>
        One file with the problem, the claim and <strong>the whole network</strong>. Drop it on any polycert page, or
        run <code>polycert check</code> on it.
      </p>
      <div class="row">
        <Button
          kind="primary"
          icon={Download}
          disabled={!bundle}
          onClick={() => bundle && download(name, bundle.bytes)}
        >
          Download bundle
        </Button>
        {bundle && <span class="hint">{Math.ceil(bundle.bytes.length / 1000).toLocaleString('en')} kB</span>}
      </div>
      <UrlField
        label="For a short link, the address where you will put this file"
        value={url}
        placeholder={`https://example.org/${name}`}
        onChange={(text) => setUrl(text && fileAddress(text))}
      />
      {link && (
        <>
          <AddressField />
          <CopyField label="Short link" text={link} />
          <QrCode link={link} />
        </>
      )}
    </>
  );
}
