const svgNamespace = 'http://www.w3.org/2000/svg';
const margin = 16;
const titleHeight = 28;
const pngScale = 3;
const presentation = [
  'fill',
  'fill-opacity',
  'stroke',
  'stroke-opacity',
  'stroke-width',
  'stroke-dasharray',
  'stroke-linecap',
  'stroke-linejoin',
  'stop-color',
  'opacity',
  'font-size',
  'font-weight',
  'text-anchor',
  'dominant-baseline',
  'paint-order',
  'image-rendering',
];

function element(name: string, attributes: Record<string, string | number>): SVGElement {
  const created = document.createElementNS(svgNamespace, name);
  for (const [attribute, value] of Object.entries(attributes)) created.setAttribute(attribute, String(value));
  return created;
}

/** A copy that needs no style sheet. */
function withStylesInlined(svg: SVGSVGElement): Element[] {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const originals = svg.querySelectorAll('*');
  copy.querySelectorAll('*').forEach((part, index) => {
    const style = getComputedStyle(originals.item(index));
    for (const name of presentation) part.setAttribute(name, style.getPropertyValue(name));
    for (const name of ['class', 'style', 'tabindex']) part.removeAttribute(name);
  });
  return [...copy.children];
}

/** The plot as a file of its own, with its title, in the colours on screen. */
export function standaloneSvg(svg: SVGSVGElement, title: string): { text: string; width: number; height: number } {
  const width = svg.viewBox.baseVal.width + 2 * margin;
  const height = svg.viewBox.baseVal.height + 2 * margin + titleHeight;
  const { backgroundColor, color } = getComputedStyle(svg.closest('.card, .dialog') ?? document.body);
  const root = element('svg', {
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    'font-family': 'Inter, Helvetica, Arial, sans-serif',
  });
  const heading = element('text', { x: margin, y: margin + 12, fill: color, 'font-size': 15, 'font-weight': 600 });
  heading.textContent = title;
  const plot = element('g', { transform: `translate(${margin} ${margin + titleHeight})` });
  plot.append(...withStylesInlined(svg));
  root.append(element('rect', { width, height, fill: backgroundColor }), heading, plot);
  // A name from a file may hold characters that XML has no way to write.
  const text = new XMLSerializer().serializeToString(root).replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ');
  return { text, width, height };
}

export async function toPng(svg: SVGSVGElement, title: string): Promise<Blob> {
  const { text, width, height } = standaloneSvg(svg, title);
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([text], { type: 'image/svg+xml' }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(width * pngScale, height * pngScale);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
