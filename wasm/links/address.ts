/** Where links point, and how one is written in Markdown. */
import { InputError } from '../api/errors.ts';

/** A site's address as links begin with it: absolute, with no query, fragment or password. */
export function siteAddress(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : null;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new InputError(`"${address}" is not a web address; give one such as https://example.org/polycert/`);
  }
  const path = /(?:\/|\.html?)$/.test(url.pathname) ? url.pathname : `${url.pathname}/`;
  return url.origin + path.replace(/[()]/g, (bracket) => (bracket === '(' ? '%28' : '%29'));
}

/** An http or https address, or one relative to the page. A password would be handed to every reader. */
export function isFileAddress(address: string): boolean {
  const page = 'https://page.invalid/';
  const url = address && address.length <= 2000 && URL.canParse(address, page) && new URL(address, page);
  return Boolean(url && /^https?:$/.test(url.protocol) && !url.username && !url.password);
}

/** Returns it, or throws InputError. */
export function fileAddress(address: string): string {
  if (isFileAddress(address)) return address;
  throw new InputError('A file’s address must be http or https, or relative to the site, and hold no password.');
}

/** Who can open an address: its own computer alone, the local network, or anyone. */
export function reachOf(address: string): 'computer' | 'network' | 'public' {
  const host = new URL(address).hostname.replace(/\.$/, '');
  if (/^(?:(?:.+\.)?localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f\w\w:\w+\])$/.test(host))
    return 'computer';
  const privateNumber = /^(?:10(?:\.\d+){3}|(?:192\.168|169\.254|172\.(?:1[6-9]|2\d|3[01]))(?:\.\d+){2}|\[f[cde].*\])$/;
  return privateNumber.test(host) || /^[^.[]+$|\.local$/.test(host) ? 'network' : 'public';
}

export function markdownLink(label: string, link: string): string {
  return `[${label.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>&~|$]/g, '\\$&')}](${link})`;
}
