/** What stands above the workbench while a link is opened: a refusal, a request for a file, or a bundle's table. */
import { CloudDownload, FolderOpen, Unlink } from 'lucide-preact';
import { Button } from '../controls/Button.tsx';
import { FileButton } from '../controls/FileButton.tsx';
import { ClaimCard } from './ClaimCard.tsx';
import { framed } from './embedding.ts';
import { ResultsTable } from './ResultsTable.tsx';
import { claimOnScreen, opening, refusal, table, type WantedFile, wantedFile } from './visit.ts';
import './share.css';
import { Failure } from '../controls/Failure.tsx';

function WayOut() {
  if (framed) return null;
  return (
    <a class="hint" href={location.pathname}>
      Open polycert without the link
    </a>
  );
}

function Refusal({ message }: { message: string }) {
  return (
    <section class="card stack visit-card" aria-label="Link">
      <Unlink aria-hidden="true" class="visit-icon refused" />
      <div class="stack" role="alert">
        <h2>This link cannot be opened</h2>
        <p>{message}</p>
      </div>
      <WayOut />
    </section>
  );
}

function FileRequest({ wanted: { noun, name, sha256, url, busy, error, fetch, give } }: { wanted: WantedFile }) {
  const Icon = url ? CloudDownload : FolderOpen;
  return (
    <section class="card stack visit-card" aria-label="Link" aria-busy={busy}>
      <Icon aria-hidden="true" class="visit-icon" />
      <h2>
        This link needs the {noun} “{name}”
      </h2>
      {url ? (
        <>
          <p>
            It can be fetched from <strong>{url.host}</strong>, which will then see your IP address.
          </p>
          <code>{url.href}</code>
        </>
      ) : (
        <p>The link does not hold it. Choose the file, with any second file of weights. It stays on this device.</p>
      )}
      <div class="row">
        {url && (
          <Button kind="primary" disabled={busy} onClick={fetch}>
            {busy ? 'Opening…' : `Fetch the ${noun}`}
          </Button>
        )}
        <FileButton kind={url ? 'plain' : 'primary'} disabled={busy} onFiles={give}>
          Choose the file
        </FileButton>
      </div>
      <Failure error={error} />
      <p class="hint">
        Only the {noun} with this SHA-256 is accepted: <code>{sha256}</code>
      </p>
      <WayOut />
    </section>
  );
}

export function VisitCards() {
  if (refusal.value) return <Refusal message={refusal.value} />;
  if (wantedFile.value) return <FileRequest wanted={wantedFile.value} />;
  if (opening.value && !claimOnScreen.value)
    return (
      <p class="muted visit-waiting" role="status">
        Opening the link…
      </p>
    );
  return (
    <>
      {table.value && <ResultsTable key={table.value} {...table.value} />}
      {claimOnScreen.value && <ClaimCard key={claimOnScreen.value} claim={claimOnScreen.value} />}
    </>
  );
}
