import { groups as grouped } from 'd3-array';
import { CarFront, Fan, type LucideIcon, Trash2, Waypoints } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { catalogue, type GalleryEntry } from '../../gallery/catalogue.ts';
import { Button } from '../controls/Button.tsx';
import { Checkbox } from '../controls/Choice.tsx';
import { Dialog } from '../controls/Dialog.tsx';
import { FileButton } from '../controls/FileButton.tsx';
import { formatPercent } from '../controls/format.ts';
import { PictureView } from '../controls/PictureView.tsx';
import { useTask } from '../controls/useTask.ts';
import { SiteNetworks } from '../hosting/SiteNetworks.tsx';
import { findModelFiles, forgetModel, ModelNotFound, type ModelReference, storedModels } from '../state/models.ts';
import { openModel, problem } from '../state/workbench.ts';
import { canKeepProblem, galleryEntry, openEntry } from './gallery.ts';
import { openAddress, openFiles, whileOpening } from './openFiles.ts';
import { poseFor } from './pose.ts';

interface Props {
  onClose(): void;
}

/** For the networks that have no picture to show. */
const icons: Record<string, LucideIcon> = { toy: Waypoints, pinwheel: Fan, 'cruise-control': CarFront };

/** The short groups come first, so that the first screen shows the gallery's variety. */
const groups = grouped(catalogue, (entry) => entry.group).sort(([, a], [, b]) => a.length - b.length);

function Card({ entry, credited, onOpen }: { entry: GalleryEntry; credited: boolean; onOpen(): void }) {
  const Icon = icons[entry.id];
  const { values, picture } = entry.problem.input;
  return (
    <button type="button" class="gallery-card" aria-current={entry === galleryEntry.value} onClick={onOpen}>
      <span class="gallery-card-heading">
        {Icon && <Icon aria-hidden="true" />}
        {picture && (
          <span aria-hidden="true">
            <PictureView values={values} picture={picture} label="Its first example" />
          </span>
        )}
        <span>
          <strong>{entry.title}</strong>
          <span class="hint">{entry.architecture}</span>
        </span>
      </span>
      <span>{entry.summary}</span>
      <span class="hint">
        {entry.accuracy && `${formatPercent(entry.accuracy.share)} on ${entry.accuracy.on} · `}
        {Math.ceil(entry.bytes / 1000)} kB{credited && `. ${entry.credit}`}
      </span>
    </button>
  );
}

async function reopen(reference: ModelReference) {
  const files = await findModelFiles(reference.sha256);
  if (!files) throw new ModelNotFound(`${reference.name} is no longer in this browser. Open its file.`);
  await openModel(reference, files, async (loaded) => (await poseFor(loaded.model)).problem);
}

function OwnNetworks({ onClose }: Props) {
  const [removals, setRemovals] = useState(0);
  const { latest: stored = [] } = useTask(storedModels, [removals]);
  const [address, setAddress] = useState('');
  const after = (opened: Promise<unknown>) => {
    void opened;
    onClose();
  };
  return (
    <section class="stack">
      <h3>Your own</h3>
      <form
        class="row own-network"
        onSubmit={(event) => {
          event.preventDefault();
          after(openAddress(address));
        }}
      >
        <FileButton kind="primary" onFiles={(files) => after(openFiles(files))}>
          Choose an ONNX file
        </FileButton>
        <input
          type="url"
          required
          aria-label="Address of an ONNX file"
          placeholder="or its address: https://…/network.onnx"
          value={address}
          onInput={(event) => setAddress(event.currentTarget.value)}
        />
        <Button type="submit">Fetch</Button>
      </form>
      <SiteNetworks onOpen={(address) => after(openAddress(address))} />
      {stored.length > 0 && (
        <div class="row">
          <span class="hint">Kept in this browser:</span>
          {stored.map((reference) => (
            <span class="stored-network" key={reference.sha256}>
              <Button onClick={() => after(whileOpening(reference.name, () => reopen(reference)))}>
                {reference.name}
              </Button>
              <Button
                kind="quiet"
                icon={Trash2}
                label={`Forget ${reference.name}`}
                onClick={() => forgetModel(reference.sha256).then(() => setRemovals((count) => count + 1))}
              />
            </span>
          ))}
        </div>
      )}
    </section>
  );
}

export function GalleryDialog({ onClose }: Props) {
  const [keep, setKeep] = useState(
    () => JSON.stringify(problem.peek()) !== JSON.stringify(galleryEntry.peek()?.problem),
  );
  const open = (entry: GalleryEntry) => {
    void whileOpening(entry.title, () => openEntry(entry, keep));
    onClose();
  };
  return (
    <Dialog title="Choose a network" wide onClose={onClose}>
      <OwnNetworks onClose={onClose} />
      {groups.map(([group, entries]) => {
        const credits = new Set(entries.map((entry) => entry.credit));
        return (
          <section key={group} class="stack gallery-group">
            <div class="row spread">
              <h3>{group}</h3>
              {entries.filter(canKeepProblem).length > 1 && (
                <Checkbox label="Keep my input and region" checked={keep} onChange={setKeep} />
              )}
            </div>
            <div class="gallery-cards">
              {entries.map((entry) => (
                <Card key={entry.id} entry={entry} credited={credits.size > 1} onOpen={() => open(entry)} />
              ))}
            </div>
            {credits.size === 1 && <p class="hint">{[...credits]}</p>}
          </section>
        );
      })}
    </Dialog>
  );
}
