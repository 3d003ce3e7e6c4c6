import { computed, signal } from '@preact/signals';
import { siteAddress } from '../../../wasm/links/address.ts';
import { site } from '../hosting/this-site.ts';
import { recall, remember } from '../state/storage.ts';

const storageKey = 'public-address';
const chosen = signal<string | undefined>(undefined);

void recall<string>(storageKey).then((stored) => {
  chosen.value ??= stored;
});

/** What links begin with: the address that the user gave, the one that the site was built with, or this page's. */
export const publicAddress = computed(() => chosen.value || site.address || siteAddress(location.href));

/** An empty text goes back to the default. Throws InputError for one that is not a web address. */
export function choosePublicAddress(text: string) {
  chosen.value = text.trim() && siteAddress(text.trim());
  void remember(storageKey, chosen.value);
}
