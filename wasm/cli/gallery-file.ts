import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { findByHash } from '../../web/gallery/catalogue.ts';
import { assetFolder } from '../../web/src/hosting/site.ts';
import { builtPage } from './built-page.ts';

/** The built page has each gallery file under its name and a suffix. */
export function galleryFile(sha256: string): string | undefined {
  const entry = findByHash(sha256);
  if (!entry) return undefined;
  const folder = join(builtPage(), assetFolder);
  const name = new RegExp(`^${entry.id}-[\\w-]{8}\\.onnx$`);
  const paths = readdirSync(folder).flatMap((file) => (name.test(file) ? join(folder, file) : []));
  return paths.find((path) => statSync(path).size === entry.bytes);
}
