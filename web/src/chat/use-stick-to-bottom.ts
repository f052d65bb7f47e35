import { type RefObject, useCallback, useEffect, useRef, useState } from "react";

const NEAR_BOTTOM_PX = 40;

interface StickToBottom {
  scroller: RefObject<HTMLDivElement | null>;
  isAtBottom: boolean;
  jumpToBottom(): void;
}

/** Keeps the end of a growing list in view, until the reader scrolls up or opens something in it. */
export function useStickToBottom(): StickToBottom {
  const scroller = useRef<HTMLDivElement>(null);
  const sticks = useRef(true);
  const [isAtBottom, setAtBottom] = useState(true);

  const jumpToBottom = useCallback(() => {
    sticks.current = true;
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, []);

  useEffect(() => {
    const box = scroller.current;
    if (!box?.firstElementChild) return;
    const isNear = (): boolean => box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_BOTTOM_PX;
    let lastTop = box.scrollTop;
    const observer = new ResizeObserver(() => (sticks.current ? jumpToBottom() : setAtBottom(isNear())));
    const listening = new AbortController();

    const onScroll = (): void => {
      // New content also moves the end out of view, so only scrolling up counts as the reader leaving it.
      sticks.current = isNear() || (sticks.current && box.scrollTop >= lastTop);
      lastTop = box.scrollTop;
      setAtBottom(sticks.current);
    };
    const onClick = ({ target }: MouseEvent): void => {
      if (target instanceof Element && target.closest("[aria-expanded=false]")) sticks.current = false;
    };
    box.addEventListener("scroll", onScroll, { signal: listening.signal });
    box.addEventListener("click", onClick, { signal: listening.signal });
    observer.observe(box);
    observer.observe(box.firstElementChild);
    return () => {
      listening.abort();
      observer.disconnect();
    };
  }, [jumpToBottom]);

  return { scroller, isAtBottom, jumpToBottom };
}
