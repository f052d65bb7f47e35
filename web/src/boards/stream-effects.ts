import type { Board, ClientAction } from "../../../src/modules/boards/contract/boards.ts";
import type { StreamEvent } from "../../../src/shared/client.ts";
import type { JsonObject } from "../../../src/shared/common.ts";
import type { Message } from "../../../src/shared/messages.ts";
import { plainText } from "../chat/turns.ts";
import { entryPath } from "../knowledge/public.ts";
import { queryClient } from "../lib/api.ts";
import { parseObject } from "../lib/json.ts";
import { goTo } from "../lib/navigation.ts";
import { refresh, refreshUnder } from "../lib/queries.ts";
import { showToast } from "../lib/toasts.ts";
import { boardPath, fitsBesideChat, refreshData, showBoard, usePanel } from "./panel-state.ts";

const EDITING_TOOLS = ["edit_yaml_path", "remove_widget", "connect_widgets"];

const ACTIONS: Record<ClientAction["action"], (id: string, message: string) => void> = {
  open_board: showBoard,
  open_document: (id) => goTo(entryPath(id)),
  open_widget_editor(editedId) {
    usePanel.setState({ isOpen: true, tab: "editor", editedId });
    void refreshUnder("/widgets");
  },
  show_toast: (_id, message) => showToast(message),
  refresh: refreshData,
};

/** The ids of actions already carried out. A run that restarts sends its steps again. */
const doneActions = new Set<unknown>();

function act({ action_id, action, id = "", message = "" }: JsonObject): void {
  if (!action_id || doneActions.has(action_id)) return;
  doneActions.add(action_id);
  ACTIONS[action as ClientAction["action"]]?.(String(id), String(message));
}

/** Refreshes the boards that a run's tools change. Only a run that this page started may open panels or navigate. */
export function followBoardChanges({ event, data }: StreamEvent, isOurs: boolean): void {
  // `values` repeats the whole thread, and `updates` has only what is new.
  if (event !== "updates") return;
  const steps = Object.values(data as Record<string, { messages?: Message[] }>);
  for (const message of steps.flatMap((step) => step.messages ?? [])) {
    if (message.type !== "tool") continue;
    const result = parseObject(plainText(message.content)) ?? {};
    if (isOurs && message.name === "emit_client_action") act(result);
    if (isOurs && message.name === "create_widget") act(Object(result.client_action));
    const { board_id, revision } = result;
    if (typeof board_id !== "string" || typeof revision !== "number") continue;
    const path = boardPath(board_id);
    if ((queryClient.getQueryData<Board>([path])?.revision ?? 0) < revision)
      void refresh("/boards/{board_id}", { params: { board_id } });
    if (isOurs && EDITING_TOOLS.includes(message.name) && fitsBesideChat()) showBoard(board_id);
  }
}
