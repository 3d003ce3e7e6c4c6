import { Download } from 'lucide-preact';
import type { ComponentChildren, ComponentProps } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { type Cell, download, downloadCsv } from '../controls/download.ts';
import { Menu } from '../controls/Menu.tsx';
import { useResize } from '../controls/useResize.ts';
import { isLocked } from '../state/restrictions.ts';
import { standaloneSvg, toPng } from './exportSvg.ts';

export interface PlotSize {
  width: number;
  height: number;
}

interface Props {
  title: string;
  /** How to read the plot, in a sentence. */
  hint?: string;
  height: number | ((width: number) => number);
  /** The plot's numbers, header first. */
  table(): Cell[][];
  /** A line under the plot about whatever is pointed at. */
  readout?: ComponentChildren;
  /** Under the readout. */
  controls?: ComponentChildren;
  /** Drawn for earlier inputs: greyed, without its words, and not exportable. */
  stale?: boolean;
  /** Handlers and attributes for the `<svg>`. */
  svg?: ComponentProps<'svg'>;
  children(size: PlotSize): ComponentChildren;
}

/** Plots are drawn in units of a sixteenth of a rem, so that their text grows with the page's. */
function useWidth() {
  const [width, setWidth] = useState(0);
  const area = useResize<HTMLDivElement>(({ clientWidth }) => {
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    setWidth(Math.floor((16 * clientWidth) / rem));
  });
  return { area, width };
}

/** Where a pointer is, in the units that the plot is drawn in. For a handler on the `<svg>`. */
export function plotPoint(event: MouseEvent): DOMPoint {
  const toScreen = (event.currentTarget as SVGGraphicsElement).getScreenCTM();
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen?.inverse());
}

/** A titled SVG plot, as wide as its place, that exports as SVG, PNG and CSV. */
export function PlotFrame({ title, hint, height, table, readout, controls, stale, svg, children }: Props) {
  const { area, width } = useWidth();
  const plot = useRef<SVGSVGElement>(null);
  const size = { width, height: typeof height === 'number' ? height : height(width) };
  const name = title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-');
  const actions = [
    {
      label: 'SVG',
      run: () => plot.current && download(`${name}.svg`, standaloneSvg(plot.current, title).text, 'image/svg+xml'),
    },
    {
      label: 'PNG',
      run: async () => plot.current && download(`${name}.png`, await toPng(plot.current, title), 'image/png'),
    },
    { label: 'CSV', run: () => downloadCsv(`${name}.csv`, table()) },
  ];
  return (
    <figure class={stale ? 'plot stale' : 'plot'} aria-label={title} aria-busy={stale}>
      <div class="plot-heading">
        <h3>{title}</h3>
        {!isLocked('export') && (
          <Menu kind="quiet" icon={Download} label={`Export “${title}”`} disabled={stale} actions={actions} />
        )}
        {hint && <p class="hint">{hint}</p>}
      </div>
      <div class="plot-body">
        <div class="plot-area" ref={area}>
          {width > 0 && (
            <svg ref={plot} role="img" aria-label={title} viewBox={`0 0 ${width} ${size.height}`} {...svg}>
              {children(size)}
            </svg>
          )}
        </div>
        {readout !== undefined && (
          <p class="plot-readout" role="status">
            {readout}
          </p>
        )}
        {controls && <div class="plot-controls row">{controls}</div>}
      </div>
    </figure>
  );
}
