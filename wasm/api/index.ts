/** What the package exports beside `createEngine`, which is node.ts's or browser.ts's. */
export type * from './engine.ts';
export { EngineCrashError, InputError } from './errors.ts';
export type * from './problem.ts';
export type * from './report.ts';
