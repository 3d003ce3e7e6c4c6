import { emptySite, type Site, siteBlockId } from './site.ts';

const block = document.getElementById(siteBlockId)?.textContent;

export const site: Site = block ? JSON.parse(block) : emptySite;
export const siteFolder = new URL('./', location.href).href;
