import { reachOf, siteAddress } from '../links/address.ts';
import { field } from './output/layout.ts';
import { note } from './output/streams.ts';

/** Where `polycert serve` usually is. */
const LOCAL_SITE = 'http://127.0.0.1:4173/';

/** What links begin with. Says so if other people cannot open it. */
export function linkBase(base = LOCAL_SITE): string {
  const address = siteAddress(base);
  const reach = reachOf(address);
  if (reach !== 'public') {
    const where =
      reach === 'computer'
        ? 'is a loopback address, so links open only on this computer'
        : 'is private, so links open only on your local network';
    note(field('Warning', `${address} ${where}; give a public site with --base (\`polycert site\` writes one)`));
  }
  return address;
}
