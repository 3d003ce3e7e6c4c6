import type * as browser from './browser.ts';

// An import would evaluate all of a module's lazy exports, and load it for commands that never need it.
const builtin = process.getBuiltinModule;

export const hashBytes: typeof browser.hashBytes = async (bytes) =>
  builtin('node:crypto').createHash('sha256').update(bytes).digest('hex');

export const gunzip: typeof browser.gunzip = async (bytes, limit) => {
  try {
    const whole = builtin('node:zlib').gunzipSync(bytes, { maxOutputLength: limit, chunkSize: 2 ** 18 });
    return new Uint8Array(whole.buffer, whole.byteOffset, whole.length);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') return null;
    throw error;
  }
};

export const readAsset: typeof browser.readAsset = async (url) => builtin('node:fs').readFileSync(url);

export const nextTask: typeof browser.nextTask = () => new Promise(setImmediate);
