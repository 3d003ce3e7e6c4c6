import { useLayoutEffect, useRef } from 'preact/hooks';

/** A ref for an element. `onResize` gets it before it is first painted, and whenever its size changes. */
export function useResize<T extends HTMLElement>(onResize: (element: T) => void) {
  const ref = useRef<T>(null);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const observer = new ResizeObserver(() => onResize(element));
    observer.observe(element);
    onResize(element);
    return () => observer.disconnect();
  }, []);
  return ref;
}
