import { InputError } from '../api/errors.ts';
import { MAX_FILE_BYTES } from '../inputs/file.ts';

/** Fetches a model or bundle that a link names: with no referrer, no cookies for another origin, and within the limit. */
export async function download(url: URL, init: Pick<RequestInit, 'mode' | 'signal'> = {}): Promise<Uint8Array> {
  const refusal = (why: string) => new InputError(`${url.href} could not be fetched: ${why}.`);
  const tooLarge = refusal(`it is larger than ${MAX_FILE_BYTES / 2 ** 20} MB`);
  try {
    const response = await fetch(url, { ...init, credentials: 'same-origin', referrerPolicy: 'no-referrer' });
    if (!response.ok || !response.body) throw refusal(`the server answered ${response.status}`);
    if (Number(response.headers.get('content-length')) > MAX_FILE_BYTES) {
      await response.body.cancel();
      throw tooLarge;
    }
    let size = 0;
    const bounded = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, stream) {
        size += chunk.length;
        if (size > MAX_FILE_BYTES) throw tooLarge;
        stream.enqueue(chunk);
      },
    });
    return new Uint8Array(await new Response(response.body.pipeThrough(bounded)).arrayBuffer());
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw refusal('the server cannot be reached, or does not allow other sites to read the file (CORS)');
  }
}
