import { t } from "i18next";
import type { Board, Widget } from "../../../../src/modules/boards/contract/boards.ts";
import { api } from "../../lib/api.ts";
import { changeBoard, saveEdits } from "../use-board.ts";
import { type Substance, widgetEdits } from "./widget-edits.ts";

/** Someone else has changed what the user is editing. Saving again overrules them. */
export class Clash extends Error {}

/** Adds the widget or, given the `base` that it was edited from, writes the fields that differ. */
export async function saveWidget(
  board: Board,
  base: Widget | undefined,
  wanted: Substance,
  overrules: boolean,
): Promise<void> {
  const current = board.board.nodes.find(({ id }) => id === base?.id);
  if (base && current) {
    const { edits, hasClash } = widgetEdits(base, wanted, current);
    if (hasClash && !overrules) throw new Clash(t("clash", { ns: "editor" }));
    if (edits.length > 0) await saveEdits(board, edits);
    return;
  }
  if (base && !overrules) throw new Clash(t("widgetGone", { ns: "editor" }));
  const body = { ...wanted, size: base?.size };
  await changeBoard(
    api.request("POST", "/boards/{board_id}/widgets", { params: { board_id: board.id }, body }),
  );
}
