import type { EmscriptenModule } from './native.ts';

const PAGES_PER_MEGABYTE = 16;
/** As wasm/CMakeLists.txt links them. */
const INITIAL_MEGABYTES = 16;
/** Shared memory is reserved whole, which phones and 32-bit systems may refuse. */
const MAXIMUM_MEGABYTES = [4096, 2048, 1024, 512];

/** core/numeric/pool.hpp's limit. */
const MAX_THREADS = 16;

function reserveMemory(shared: boolean): WebAssembly.Memory {
  let refusal: unknown;
  for (const megabytes of MAXIMUM_MEGABYTES) {
    try {
      const [initial, maximum] = [INITIAL_MEGABYTES * PAGES_PER_MEGABYTE, megabytes * PAGES_PER_MEGABYTE];
      return new WebAssembly.Memory({ initial, maximum, shared });
    } catch (error) {
      refusal = error;
    }
  }
  throw refusal;
}

/** The threaded build if `threads` is more than one and it starts, else the other. */
export async function loadModule(threads: number): Promise<{ module: EmscriptenModule; threads: number }> {
  // WebKitGTK isolates a page and reserves shared memory, yet has no SharedArrayBuffer to start a thread with.
  if (threads > 1 && typeof SharedArrayBuffer === 'function') {
    try {
      const wasmMemory = reserveMemory(true);
      const { default: instantiate } = await import('#engine/threaded');
      return { module: await instantiate({ wasmMemory }), threads: Math.min(threads, MAX_THREADS) };
    } catch {
      // One thread gives the same results, and `Engine.threads` says which it is.
    }
  }
  const { default: instantiate } = await import('#engine/single');
  return { module: await instantiate({ wasmMemory: reserveMemory(false) }), threads: 1 };
}
