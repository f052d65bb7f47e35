import { LayoutDashboard } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { NewWidget } from "../../../src/modules/boards/contract/boards.ts";
import { useConversation } from "../chat/open-conversation.ts";
import { useCanContinue } from "../chat/threads/ownership.ts";
import { handleFor } from "../data/public.ts";
import { api, queryClient } from "../lib/api.ts";
import type { ShownTable } from "../lib/module.ts";
import { ActionButton } from "../ui/action-button.tsx";
import { boardPath, showBoard, usePanel } from "./panel-state.ts";

/** Puts a widget on the thread's board, with no model. */
export function AddWidgetButton({ widget }: { widget(): Promise<NewWidget> }): ReactNode {
  const { t } = useTranslation("boards");
  const threadId = useConversation((conversation) => conversation.threadId);
  if (!useCanContinue() || !threadId) return null;

  const add = async (): Promise<void> => {
    const body = await widget();
    const { id } = await api.request("PUT", "/threads/{thread_id}/board", {
      params: { thread_id: threadId },
      body: { board_id: usePanel.getState().boardId },
    });
    const board = await api.request("POST", "/boards/{board_id}/widgets", {
      params: { board_id: id },
      body,
    });
    queryClient.setQueryData([boardPath(id)], board);
    if (useConversation.getState().threadId === threadId) showBoard(id);
  };

  return (
    <ActionButton variant="ghost" className="h-8! px-2! text-xs" action={add}>
      <LayoutDashboard />
      {t("addToBoard")}
    </ActionButton>
  );
}

/** With its `sql` a table stays current. */
export function AddToBoard({ sql, service, ...table }: ShownTable): ReactNode {
  const widget = async (): Promise<NewWidget> => ({
    type: "table",
    title: table.columns.join(", ").slice(0, 60).toWellFormed(),
    data: sql ? { service, sql } : { result_id: await handleFor(table) },
  });
  return <AddWidgetButton widget={widget} />;
}
