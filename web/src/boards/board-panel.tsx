import { useMutation } from "@tanstack/react-query";
import { Expand, LayoutDashboard, SearchX, X } from "lucide-react";
import { lazy, type ReactNode, Suspense, useEffect } from "react";
import { useTranslation } from "react-i18next";
import { useCanContinue } from "../chat/threads/ownership.ts";
import { api, hasStatus } from "../lib/api.ts";
import { useCanWrite } from "../lib/me.ts";
import { goTo } from "../lib/navigation.ts";
import { refresh, useList } from "../lib/queries.ts";
import { showError } from "../lib/toasts.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Segments } from "../ui/fields.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { EmptyState, Loading } from "../ui/states.tsx";
import { PANEL_PARAM, queryWith } from "./address.ts";
import { BoardView } from "./board-view.tsx";
import { boardPath, setPanelBoard, usePanel } from "./panel-state.ts";
import { changeBoard, useBoard } from "./use-board.ts";
import { titleOf } from "./widget-card.tsx";

const WidgetEditor = lazy(async () => ({
  default: (await import("./widgets/widget-editor.tsx")).WidgetEditor,
}));

const TABS = ["board", "editor"] as const;

function OpenBoard({ id }: { id: string }): ReactNode {
  const { t } = useTranslation("boards");
  const query = useBoard(id);
  const focusId = usePanel(({ focus }) => focus?.id);
  const isGone = hasStatus(query.error, 404);
  const widgets = isGone ? [] : query.data?.board.nodes;

  function select(widgetId: string | undefined): void {
    const widget = widgets?.find((each) => each.id === widgetId);
    usePanel.setState({ focus: widget && { id: widget.id, title: titleOf(widget) } });
  }
  // The selected widget may have been renamed or removed.
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new revision is the cue
  useEffect(() => {
    if (widgets) select(focusId);
  }, [query.data, isGone]);

  if (isGone) return <EmptyState icon={SearchX} title={t("missing")} text={t("missingText")} />;
  return (
    <Loaded query={query}>
      {(board) => <BoardView board={board} selectedId={focusId} onSelect={select} />}
    </Loaded>
  );
}

export default function BoardPanel({ threadId }: { threadId: string | null }): ReactNode {
  const { t } = useTranslation(["boards", "common"]);
  const { boardId, tab, editedId } = usePanel();
  const boards = useList("/boards").data ?? [];
  const canWrite = useCanWrite();
  const canBind = useCanContinue() && threadId;

  const find = useMutation({
    mutationFn: (thread_id: string) =>
      api.request("GET", "/threads/{thread_id}/board", { params: { thread_id } }),
    onError: showError,
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: only the thread decides
  useEffect(() => {
    if (threadId && !boardId)
      find.mutate(threadId, {
        onSuccess: ({ board_id }) => setPanelBoard(usePanel.getState().boardId ?? board_id ?? undefined),
      });
  }, [threadId]);
  // An agent may just have created the board, so the list is read again.
  useEffect(() => void (boardId && refresh("/boards")), [boardId]);

  // A chat with no thread yet names its board with its first message.
  const choose = useMutation({
    async mutationFn(chosen: string | undefined) {
      if (canBind)
        return (
          await changeBoard(
            api.request("PUT", "/threads/{thread_id}/board", {
              params: { thread_id: canBind },
              body: { board_id: chosen },
            }),
          )
        ).id;
      return (
        chosen ?? (await changeBoard(api.request("POST", "/boards", { body: { title: t("untitled") } }))).id
      );
    },
    onSuccess: setPanelBoard,
    onError: showError,
  });

  function body(): ReactNode {
    if (tab === "editor" && editedId) return <WidgetEditor key={editedId} widgetId={editedId} />;
    if (boardId) return <OpenBoard key={boardId} id={boardId} />;
    if (find.isPending) return <Loading />;
    return (
      <EmptyState icon={LayoutDashboard} title={t("noBoard")} text={t("noBoardText")}>
        {canWrite && (
          <Button busy={choose.isPending} onClick={() => choose.mutate(undefined)}>
            {t("newBoard")}
          </Button>
        )}
      </EmptyState>
    );
  }

  return (
    <>
      <div className="flex h-13 shrink-0 items-center gap-1 border-b px-3">
        <select
          aria-label={t("chatsBoard")}
          value={boardId ?? ""}
          onChange={({ target }) => choose.mutate(target.value)}
          className="field-sizing-content mr-auto h-8 min-w-0 truncate rounded-lg bg-page px-1.5 font-medium text-base hover:bg-wash md:text-sm"
        >
          {!boards.some(({ id }) => id === boardId) && (
            <option value={boardId ?? ""} disabled>
              {t("chooseBoard")}
            </option>
          )}
          {boards.map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </select>
        {editedId && (
          <div className="shrink-0 text-[13px]">
            <Segments
              label={t("panel")}
              value={tab}
              onChange={(chosen) => usePanel.setState({ tab: chosen })}
              options={TABS.map((value) => ({ value, label: t(`tab_${value}`) }))}
            />
          </div>
        )}
        {boardId && (
          <IconButton
            icon={Expand}
            label={t("openPage")}
            onClick={() => goTo(boardPath(boardId) + queryWith({ [PANEL_PARAM]: undefined }))}
          />
        )}
        <IconButton icon={X} label={t("closePanel")} onClick={() => usePanel.setState({ isOpen: false })} />
      </div>
      <Suspense fallback={<Loading />}>{body()}</Suspense>
    </>
  );
}
