/** libjpeg-turbo, which Pillow and browsers use too, through its C interface: that can decode at a reduced scale. */

import { readAsset } from '#platform';
import { damaged } from './file.ts';
import { readOrientation } from './orientation.ts';
import type { Photograph } from './raster.ts';

type CFunction = (...integers: number[]) => number;
type TurboJpeg = Record<'malloc' | 'tjInitDecompress' | 'tjDecompressHeader3' | 'tjDecompress2', CFunction> & {
  memory: WebAssembly.Memory;
};

// From turbojpeg.h.
const [TJPF_RGBA, TJPF_CMYK] = [7, 11];
const [TJCS_GRAY, TJCS_CMYK] = [2, 3];
const MESSAGE_BYTES = 200;

/** Oddities of some cameras and editors, which cost no pixel. Any other warning means that some were made up. */
const HARMLESS = /extraneous bytes|Invalid SOS parameters|unknown JFIF revision|Unknown Adobe color transform/;
/** The library's constants and globals lie at the start of its memory. */
const STATIC_BYTES = 2 ** 16;

/** A new instance for each picture, so that nothing has to be freed and an error may leave it in any state. */
async function startLibrary(): Promise<{ turbo: TurboJpeg; message(): string }> {
  const code = await readAsset(new URL('../../node_modules/@cwasm/jpeg-turbo/jpeg-turbo.wasm', import.meta.url));
  const ignore = () => 0;
  const fail = () => {
    throw damaged('JPEG', message());
  };
  const system = ['proc_exit', 'environ_sizes_get', 'environ_get', 'fd_close', 'fd_seek', 'fd_write'];
  const { instance } = await WebAssembly.instantiate(code, {
    env: { setjmp: ignore, longjmp: fail },
    wasi_snapshot_preview1: Object.fromEntries(system.map((name) => [name, ignore])),
  });
  const turbo = instance.exports as unknown as TurboJpeg;
  const textAt = (at: number, length: number) =>
    new TextDecoder('latin1').decode(new Uint8Array(turbo.memory.buffer, at, length));
  // This build leaves out tjGetErrorStr, so its buffer is found by what it holds at first.
  const messageAt = textAt(0, STATIC_BYTES).lastIndexOf('No error\0');
  const message = () => textAt(messageAt, MESSAGE_BYTES).split('\0')[0] as string;
  return { turbo, message };
}

/** JPEG holds inks inverted, as Photoshop began. */
function inksToLight(data: Uint8Array): void {
  for (let at = 0; at < data.length; at += 4) {
    const light = (data[at + 3] as number) / 255;
    for (let ink = at; ink < at + 3; ink++) data[ink] = Math.round((data[ink] as number) * light);
    data[at + 3] = 255;
  }
}

export async function readJpeg(bytes: Uint8Array): Promise<Photograph> {
  const { turbo, message } = await startLibrary();
  const [handle, input, header] = [turbo.tjInitDecompress(), turbo.malloc(bytes.length), turbo.malloc(16)];
  new Uint8Array(turbo.memory.buffer).set(bytes, input);
  new Int32Array(turbo.memory.buffer, header, 4).fill(0);
  // It also reports a failure for rare kinds of subsampling, which decode well.
  turbo.tjDecompressHeader3(handle, input, bytes.length, header, header + 4, header + 8, header + 12);
  const [storedWidth = 0, storedHeight = 0, , colourSpace = 0] = new Int32Array(turbo.memory.buffer, header, 4);
  if (storedWidth * storedHeight === 0) throw damaged('JPEG', message());

  function decode(spare: number) {
    const shrunk = [8, 4, 2].find((factor) => factor <= spare) ?? 1;
    const [width, height] = [Math.ceil(storedWidth / shrunk), Math.ceil(storedHeight / shrunk)];
    const output = turbo.malloc(4 * width * height);
    const format = colourSpace >= TJCS_CMYK ? TJPF_CMYK : TJPF_RGBA;
    const status = turbo.tjDecompress2(handle, input, bytes.length, output, width, 0, height, format, 0);
    if (status !== 0 && !HARMLESS.test(message())) throw damaged('JPEG', message());
    const data = new Uint8Array(turbo.memory.buffer, output, 4 * width * height);
    if (format === TJPF_CMYK) inksToLight(data);
    return { width, height, channels: 4, white: 255, data, shrunk };
  }

  return {
    format: 'jpeg',
    width: storedWidth,
    height: storedHeight,
    isColour: colourSpace !== TJCS_GRAY,
    orientation: await readOrientation(bytes),
    decode,
  };
}
