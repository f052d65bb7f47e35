import { createContext } from "react";
import type { Span } from "../../../src/modules/boards/contract/time-range.ts";

export interface BoardTime {
  /** What the widget's rows were fetched for. */
  range: Span | undefined;
  /** Sets the whole board's range. */
  zoomTo(from: number, to: number): void;
}

/** Provided around each widget that follows the board's range. Any other chart zooms by itself. */
export const TimeRangeContext = createContext<BoardTime | undefined>(undefined);
