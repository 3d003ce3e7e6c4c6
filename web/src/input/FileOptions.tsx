import type { ComponentChildren } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { ReadOptions, Rectangle } from '../../../wasm/inputs/dataset.ts';
import { Button } from '../controls/Button.tsx';
import { Checkbox, Select } from '../controls/Choice.tsx';
import { Failure } from '../controls/Failure.tsx';
import { NumberField } from '../controls/NumberField.tsx';
import { type Point, Surface } from '../controls/Surface.tsx';
import { messageOf } from '../state/notices.ts';
import { reread, type Source } from './source.ts';

type Change = (changes: ReadOptions) => void;

const layouts = [
  { value: 'channels-first', label: 'channels first' },
  { value: 'channels-last', label: 'channels last' },
] as const;
const fits = [
  { value: 'crop', label: 'cut out the middle' },
  { value: 'pad', label: 'pad the sides' },
  { value: 'stretch', label: 'squeeze' },
] as const;
const backgrounds = [
  { value: 'black', label: 'black' },
  { value: 'white', label: 'white' },
] as const;
const labelColumns = [
  { value: undefined, label: 'work it out' },
  { value: 'first', label: 'first column' },
  { value: 'last', label: 'last column' },
  { value: 'none', label: 'none' },
];
/** The crop is chosen on a grid this fine, so that the arrow keys cross a large photograph in good time. */
const cropSteps = 64;

function CropEditor({
  source,
  size,
  change,
}: {
  source: Source;
  size: { width: number; height: number };
  change: Change;
}) {
  const { bytes } = source.files.file;
  const address = useMemo(() => URL.createObjectURL(new Blob([bytes as BlobPart])), [bytes]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  const [draft, setDraft] = useState<Rectangle | undefined>();
  const crop = draft ?? source.files.options.crop;
  const begin = (from: Point) => {
    let chosen: Rectangle | undefined;
    const span = (a: number, b: number, length: number) => {
      const start = Math.floor((Math.floor(Math.min(a, b)) * length) / cropSteps);
      return [start, Math.ceil((Math.ceil(Math.max(a, b)) * length) / cropSteps) - start] as const;
    };
    return {
      move(to: Point) {
        const [[x, width], [y, height]] = [span(from.x, to.x, size.width), span(from.y, to.y, size.height)];
        chosen = Math.hypot(to.x - from.x, to.y - from.y) > 1 ? { x, y, width, height } : undefined;
        setDraft(chosen);
      },
      end() {
        setDraft(undefined);
        if (chosen) change({ crop: chosen, fit: source.settings.fit ?? 'pad' });
      },
    };
  };
  return (
    <figure class="crop">
      <Surface label="Crop" width={cropSteps} height={cropSteps} begin={begin}>
        <img src={address} alt="As in the file" draggable={false} />
        {crop && (
          <span
            class="crop-frame"
            style={{
              left: `${(100 * crop.x) / size.width}%`,
              top: `${(100 * crop.y) / size.height}%`,
              width: `${(100 * crop.width) / size.width}%`,
              height: `${(100 * crop.height) / size.height}%`,
            }}
          />
        )}
      </Surface>
      <figcaption class="hint">Drag to crop</figcaption>
    </figure>
  );
}

function PictureOptions({ source, change }: { source: Source; change: Change }) {
  const { settings, original } = source;
  const isColour = (settings.picture?.channels ?? 1) > 1;
  return (
    <>
      <Checkbox label="Invert" checked={settings.invert === true} onChange={(invert) => change({ invert })} />
      {isColour && (
        <Checkbox label="Swap red and blue" checked={settings.bgr === true} onChange={(bgr) => change({ bgr })} />
      )}
      {isColour && (
        <Select
          label="The network wants"
          value={settings.layout}
          options={layouts}
          onChange={(layout) => change({ layout })}
        />
      )}
      {isColour && !original && (
        <Select
          label="The file has"
          value={settings.fileLayout}
          options={layouts}
          onChange={(fileLayout) => change({ fileLayout })}
        />
      )}
      {settings.fit && (
        <Select label="To fit" value={settings.fit} options={fits} onChange={(fit) => change({ fit })} />
      )}
      {original && (
        <Select
          label="Background"
          value={settings.background}
          options={backgrounds}
          onChange={(background) => change({ background })}
        />
      )}
      {settings.crop && <Button onClick={() => change({ crop: undefined })}>Undo the crop</Button>}
    </>
  );
}

/** How the open file's numbers become the input. `children` shows the result. */
export function FileOptions({ source, children }: { source: Source; children: ComponentChildren }) {
  const [fault, setFault] = useState('');
  const readings = useRef(Promise.resolve());
  const change: Change = (changes) => {
    readings.current = readings.current.then(() => reread(changes).then(() => '', messageOf)).then(setFault);
  };
  const { settings, original, files, format } = source;
  const asValues = { picture: null, invert: undefined, bgr: undefined, range: undefined };
  return (
    <section class="stack">
      <h3>Reading {files.file.name}</h3>
      <div class="file-preview">
        {original && <CropEditor source={source} size={original} change={change} />}
        {children && (
          <figure>
            {children}
            <figcaption class="hint">What the network sees</figcaption>
          </figure>
        )}
      </div>
      <div class="row file-options">
        <span class="field">
          <span>Divide by</span>
          <NumberField
            label="Divide by"
            value={settings.scale ?? 1}
            min={Number.MIN_VALUE}
            onChange={(scale) => change({ scale })}
          />
        </span>
        {settings.picture && <PictureOptions source={source} change={change} />}
        {!original && files.target.picture && (
          <Checkbox
            label="It is a picture: clip regions to its range"
            checked={Boolean(settings.picture)}
            onChange={(isPicture) => change(isPicture ? { picture: undefined } : asValues)}
          />
        )}
        {format === 'table' && (
          <Select
            label="Labels"
            value={files.options.labelColumn}
            options={labelColumns}
            onChange={(labelColumn) => change({ labelColumn })}
          />
        )}
      </div>
      <Failure error={fault} />
    </section>
  );
}
