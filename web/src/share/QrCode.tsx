import { Download, Maximize } from 'lucide-preact';
import { useRef } from 'preact/hooks';
import qr from 'qrcode';
import { Button } from '../controls/Button.tsx';
import { download } from '../controls/download.ts';
import { useTask } from '../controls/useTask.ts';
import { Warning } from './link-parts.tsx';

/** With more squares than this across, a phone at the back of a room no longer resolves them. */
const mostSlideModules = 77;
// A screen is not smudged or torn, so larger squares help more than redundancy does.
const options = { errorCorrectionLevel: 'L', margin: 4 } as const;

async function draw(link: string) {
  const svg = await qr.toString(link, { ...options, type: 'svg' });
  return { svg, modules: qr.create(link, options).modules.size };
}

export function QrCode({ link }: { link: string }) {
  const picture = useRef<HTMLImageElement>(null);
  const { value, error } = useTask(() => draw(link), [link]);
  const advice = 'Host a bundle and use its short link instead.';
  if (error) return <Warning>This link is too long for a QR code. {advice}</Warning>;
  if (!value) return null;
  return (
    <>
      <img
        ref={picture}
        class="share-qr"
        alt="QR code of the link"
        src={`data:image/svg+xml,${encodeURIComponent(value.svg)}`}
      />
      {value.modules > mostSlideModules && (
        <Warning>This code is too dense to scan from across a room. {advice}</Warning>
      )}
      <div class="row share-centred">
        {document.fullscreenEnabled && (
          <Button icon={Maximize} onClick={() => picture.current?.requestFullscreen()}>
            Full screen
          </Button>
        )}
        <Button icon={Download} onClick={() => download('polycert-link.svg', value.svg, 'image/svg+xml')}>
          Download SVG
        </Button>
      </div>
    </>
  );
}
