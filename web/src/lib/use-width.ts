import { type RefObject, useLayoutEffect, useRef, useState } from "react";

/** Below this a canvas is too small to read, so a board opens as a list. */
export const NARROW_WIDTH = 560;

/** An element's width, which is 0 until it has been laid out. */
export function useWidth(): [RefObject<HTMLDivElement | null>, number] {
  const element = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = (): void => setWidth((before) => element.current?.clientWidth || before);
    const watcher = new ResizeObserver(measure);
    if (element.current) watcher.observe(element.current);
    measure();
    return () => watcher.disconnect();
  }, []);
  return [element, width];
}
