/** The small build, which reads only a JPEG's main tags, ships without types of its own. */
declare module 'exifr/dist/mini.esm.mjs' {
  export { orientation } from 'exifr';
}
