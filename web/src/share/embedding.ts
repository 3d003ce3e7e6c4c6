/** An embedding's panels and locks travel in the query, as `?show=input,verdict&lock=model`. */
import { type ControlName, controls, type PanelName, panels, restrictions } from '../state/restrictions.ts';

export interface Embedding {
  shown: PanelName[];
  locked: ControlName[];
}

export const panelNames = Object.keys(panels) as PanelName[];
export const controlNames = Object.keys(controls) as ControlName[];
export const framed = window.parent !== window;

export const embeddingQuery = ({ shown, locked }: Embedding) => `?show=${shown.join()}&lock=${locked.join()}`;

export function iframeSnippet(address: string, title: string): string {
  const frame = document.createElement('iframe');
  const attributes = { src: address, title, width: '100%', height: '760', frameborder: '0', loading: 'lazy' };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  return frame.outerHTML;
}

function applyQuery() {
  const query = new URLSearchParams(location.search);
  const [shown, locked] = [query.get('show')?.split(','), query.get('lock')?.split(',')];
  if (!shown && !locked) return;
  // The query names what is shown, so that a panel added in a later version does not turn up in an old course page.
  restrictions.value = {
    hidden: panelNames.filter((panel) => shown && !shown.includes(panel)),
    locked: controlNames.filter((control) => locked?.includes(control)),
  };
}

/** Canvas, Moodle and other LTI platforms resize the frame on this message. */
function reportHeight() {
  let reported = 0;
  new ResizeObserver(() => {
    const height = Math.ceil(document.documentElement.getBoundingClientRect().height);
    if (height !== reported) window.parent.postMessage({ subject: 'lti.frameResize', height }, '*');
    reported = height;
  }).observe(document.documentElement);
}

export function startEmbedding() {
  applyQuery();
  if (framed) reportHeight();
}
