/** Finds the files that a link names. Nothing is asked of another origin until the user agrees. */

import { InputError } from '../../../wasm/api/errors.ts';
import { type Bundle, type HostedBundle, readHostedBundle } from '../../../wasm/links/bundle.ts';
import type { ModelFiles, ModelReference } from '../../../wasm/links/certification.ts';
import { download } from '../../../wasm/links/download.ts';
import { fetchNamedModel, loadNamedModel } from '../../../wasm/links/named-model.ts';
import { site, siteFolder } from '../hosting/this-site.ts';
import { readFile } from '../model/openFiles.ts';
import { getEngine } from '../state/engine.ts';
import { findModelFiles, storedModels, storeModel } from '../state/models.ts';
import { messageOf } from '../state/notices.ts';
import { visitSignal, type WantedFile, wantedFile } from './visit.ts';

type Get = (url: URL) => Promise<Uint8Array>;

interface Search<T> extends Pick<WantedFile, 'noun' | 'name' | 'sha256'> {
  address?: string;
  /** Both reject unless they get exactly the file that is named. */
  fromUrl(url: URL, get: Get): Promise<T>;
  fromFiles(files: [File, ...File[]]): Promise<T>;
}

const bytesOf = async (file: File) => (await readFile(file)).bytes;

/** Settles only with the right file, or when the user moves on. */
async function obtain<T>({ address, fromUrl, fromFiles, ...named }: Search<T>): Promise<T> {
  const signal = visitSignal();
  const url = address === undefined ? undefined : new URL(address, siteFolder);
  let error: string | undefined;
  if (url?.origin === location.origin) {
    try {
      // This mode also refuses a redirect to another origin.
      return await fromUrl(url, (file) => download(file, { mode: 'same-origin', signal }));
    } catch (failure) {
      error = messageOf(failure);
    }
  }
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    const show = (state: Pick<WantedFile, 'busy' | 'error'> | null) => {
      if (!signal.aborted) wantedFile.value = state && { ...named, ...state, url, fetch, give };
    };
    const attempt = async (result: Promise<T>) => {
      show({ busy: true });
      try {
        resolve(await result);
        show(null);
      } catch (failure) {
        show({ busy: false, error: messageOf(failure) });
      }
    };
    const fetch = () => url && attempt(fromUrl(url, (file) => download(file, { signal })));
    const give = ([first, ...rest]: File[]) => first && attempt(fromFiles([first, ...rest]));
    show({ busy: false, error });
  });
}

/** Looks in the link, the browser's store, the gallery, the site's own files and at the link's URL; then asks. */
export async function obtainModel({ sha256, name, url, files }: ModelReference): Promise<ModelFiles> {
  const known = files ?? (await findModelFiles(sha256).catch(() => null));
  if (known) return known;
  /** A network whose weights may be chosen after it. */
  let incomplete: { files: ModelFiles; missing: string[] } | undefined;
  const found = await obtain<ModelFiles>({
    noun: 'network',
    name,
    sha256,
    address: site.models.find((model) => model.sha256 === sha256)?.path ?? url,
    async fromUrl(url, get) {
      const { model, files } = await fetchNamedModel(await getEngine(), sha256, url, get);
      await model.dispose();
      return files;
    },
    async fromFiles(given) {
      const earlier = given.every((file) => incomplete?.missing.includes(file.name)) ? incomplete?.files : undefined;
      const main = given.find((file) => /\.onnx(?:\.gz)?$/i.test(file.name)) ?? given[0];
      const files: ModelFiles = earlier ? { ...earlier } : { onnx: await bytesOf(main) };
      for (const file of given) {
        if (earlier || file !== main) files.weights = { ...files.weights, [file.name]: await bytesOf(file) };
      }
      const model = await loadNamedModel(await getEngine(), sha256, files).catch((error) => {
        if (error instanceof InputError && error.missingFiles) incomplete = { files, missing: error.missingFiles };
        throw error;
      });
      await model.dispose();
      return files;
    },
  });
  // The store replaces a network of the same name, and a stranger chose this one.
  const taken = (await storedModels()).some((stored) => stored.name === name);
  await storeModel({ sha256, name: taken ? `${name} (${sha256.slice(0, 8)})` : name }, found);
  return found;
}

export const fileNameIn = (address: string) => new URL(address, siteFolder).pathname.split('/').at(-1) || 'bundle';

export function obtainBundle(hosted: HostedBundle): Promise<Bundle> {
  return obtain({
    noun: 'bundle',
    name: fileNameIn(hosted.url),
    sha256: hosted.sha256,
    address: site.bundles.find((bundle) => bundle.sha256 === hosted.sha256)?.path ?? hosted.url,
    fromUrl: async (url, get) => readHostedBundle(hosted, await get(url)),
    fromFiles: async ([file]) => readHostedBundle(hosted, await bytesOf(file)),
  });
}
