import 'katex/dist/katex.min.css';
import { render } from 'katex';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** Typeset mathematics. KaTeX runs and loads nothing, but a name from a file would be read as TeX. */
export function Tex({ children }: { children: string }) {
  const place = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (place.current) render(children, place.current, { throwOnError: false, strict: false, maxSize: 20 });
  }, [children]);
  return <span ref={place} />;
}
