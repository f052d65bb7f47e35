import { useEffect, useState } from "react";

const PAUSE_MS = 400;

/** Debounces a value: gives it as it was when typing last paused. */
export function useDebounced<T>(value: T, pauseMs = PAUSE_MS): T {
  const [debounced, setDebounced] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setDebounced(value), pauseMs);
    return () => clearTimeout(timer);
  }, [value, pauseMs]);
  return debounced;
}
