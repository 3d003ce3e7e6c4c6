import { createEngine } from '../../../wasm/api/browser.ts';
import { runProbe } from '../probes.ts';

const download = async (index: number) => new Uint8Array(await (await fetch(`/file/${index}`)).arrayBuffer());

globalThis.probe = async ([probe, threads, fileCount, argument]) => {
  const files = await Promise.all(Array.from({ length: fileCount }, (_, index) => download(index)));
  return runProbe(createEngine, probe, threads, files, argument);
};
