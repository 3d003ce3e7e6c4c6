import { Download } from 'lucide-preact';
import type { ComponentChildren, ComponentProps } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Cell, download, downloadCsv } from '../controls/download.ts';
import { Menu } from '../controls/Menu.tsx';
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
  /** Takes a whole row of a `.plots` grid. */
  wide?: boolean;
  /** Drawn for earlier inputs: greyed, without its words, and not exportable. */
  stale?: boolean;
  /** Handlers and attributes for the `<svg>`. */
  svg?: ComponentProps<'svg'>;
  children(size: PlotSize): ComponentChildren;
}

/** Plots are drawn in units of a sixteenth of a rem, so that their text grows with the page's. */
function useWidth() {
  const area = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const element = area.current;
    if (!element) return;
    const measure = () => {
      const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
      setWidth(Math.floor((16 * element.clientWidth) / rem));
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return { area, width };
}

/** Where a pointer is, in the units that the plot is drawn in. For a handler on the `<svg>`. */
export function plotPoint(event: MouseEvent): DOMPoint {
  const toScreen = (event.currentTarget as SVGGraphicsElement).getScreenCTM();
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen?.inverse());
}

/** A titled SVG plot, as wide as its place, that exports as SVG, PNG and CSV. */
export function PlotFrame({ title, hint, height, table, readout, wide, stale, svg, children }: Props) {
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
    <figure class={`plot ${wide ? 'wide' : ''} ${stale ? 'stale' : ''}`} aria-label={title} aria-busy={stale}>
      <div class="plot-heading">
        <div>
          <h3>{title}</h3>
          {hint && <p class="hint">{hint}</p>}
        </div>
        {!isLocked('export') && (
          <Menu kind="quiet" icon={Download} label={`Export “${title}”`} disabled={stale} actions={actions} />
        )}
      </div>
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
    </figure>
  );
}
