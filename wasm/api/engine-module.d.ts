/** Either of Emscripten's outputs in dist/engine. */
import type { Instantiate } from './native.ts';

declare const instantiate: Instantiate;
export default instantiate;
