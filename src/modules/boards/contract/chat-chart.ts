import type { JsonObject } from "../../../shared/common.ts";
import type { WidgetData } from "./boards.ts";

/** The result of `show_chart`. */
export interface ChatChart {
  /** Its data is a handle, so it keeps showing what the answer was drawn from. */
  widget: { type: string; title: string; data: { result_id: string }; config: JsonObject };
  /** The query that made the handle, if a board can run it. */
  live?: WidgetData;
}
