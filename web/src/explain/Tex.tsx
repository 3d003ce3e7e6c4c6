import 'katex/dist/katex.min.css';
import { render } from 'katex';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** Typeset mathematics. Only numbers and variables go in here, never a name from a file. */
export function Tex({ children }: { children: string }) {
  const place = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (place.current) render(children, place.current, { throwOnError: false });
  }, [children]);
  return <span ref={place} />;
}
