import { sha256 } from '../../api/hash.ts';
import { naming } from '../../inputs/file.ts';
import { fileAddress } from '../../links/address.ts';
import { readBundle, writeHostedLink } from '../../links/bundle.ts';
import { readFile } from '../files.ts';
import { linkBase } from '../link-base.ts';
import { print } from '../output/streams.ts';

export async function run(path: string, flags: { url: string; base?: string; each?: boolean }): Promise<void> {
  const { bytes } = readFile(path);
  const { results } = await naming(path, async () => readBundle(bytes));
  const hosted = { sha256: await sha256(bytes), url: fileAddress(flags.url) };
  const base = linkBase(flags.base);
  if (!flags.each) return print(writeHostedLink(hosted, base));
  for (const [result, { title }] of results.entries())
    print(`${writeHostedLink({ ...hosted, result }, base)}\t${title}`);
}
