import { recall, remember } from '../state/storage.ts';

const { dataset } = document.documentElement;

export function toggleTheme() {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  dataset.theme = (dataset.theme ?? system) === 'dark' ? 'light' : 'dark';
  // Switching back to the system's theme means following the system again.
  void remember('theme', dataset.theme === system ? undefined : dataset.theme);
}

export async function restoreTheme() {
  const theme = await recall<string>('theme');
  if (theme) dataset.theme ??= theme;
}
