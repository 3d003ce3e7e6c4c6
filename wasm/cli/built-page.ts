import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** The page's folder. The command's own files all lie in one folder beside it. */
export function builtPage(): string {
  const page = fileURLToPath(new URL('web', import.meta.url));
  if (!existsSync(page)) throw new Error('the page is not built; run npm run build');
  return page;
}
