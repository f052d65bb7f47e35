import { createContext } from "react";
import type { Board } from "../../../../src/modules/boards/contract/boards.ts";
import { goTo } from "../../lib/navigation.ts";
import { boardPath } from "../panel-state.ts";
import type { Substance } from "./widget-edits.ts";

export interface WidgetRequest {
  /** Absent for a new widget. */
  widgetId?: string;
  /** What the fields start with, in place of what is saved. */
  start?: Partial<Substance>;
}

/** Provided around a board that the user may edit. */
export const EditorContext = createContext<{ board: Board; open(request: WidgetRequest): void } | undefined>(
  undefined,
);

/** By board, the widget that its page is to start the editor with. */
export const waitingWidgets = new Map<string, WidgetRequest>();

/** Goes to a board, with the editor open on a new widget. */
export function drawOnBoard(boardId: string, start: Partial<Substance>): void {
  waitingWidgets.set(boardId, { start });
  goTo(boardPath(boardId));
}
