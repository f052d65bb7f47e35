import "./board.css";
import { History, ImageDown, LayoutDashboard, RefreshCw, Share2 } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { useTranslation } from "react-i18next";
import { refreshSecondsOf } from "../../../src/modules/boards/contract/board-refresh.ts";
import type { Board } from "../../../src/modules/boards/contract/boards.ts";
import { describeError } from "../lib/errors.ts";
import { saveFile } from "../lib/save-file.ts";
import { NARROW_WIDTH, useWidth } from "../lib/use-width.ts";
import { IconButton } from "../ui/button.tsx";
import { Segments } from "../ui/fields.tsx";
import { Notice } from "../ui/notice.tsx";
import { EmptyState, Loading } from "../ui/states.tsx";
import { BoardCanvas } from "./board-canvas.tsx";
import { BoardList } from "./board-list.tsx";
import { BoardMenu, MenuItem, useOwns } from "./board-menu.tsx";
import { fetchBoardData } from "./data-requests.ts";
import { AddWidgetButton, BoardEditor, FiltersButton } from "./editor/board-editors.tsx";
import { ConflictNotice, UndoButtons } from "./editor/undo-buttons.tsx";
import { boardPicture } from "./export-png.tsx";
import { refreshData } from "./panel-state.ts";
import { RevisionsDialog } from "./revisions-dialog.tsx";
import { SelectionBar } from "./selection-bar.tsx";
import { LinksBehind, ShareDialog } from "./share-dialog.tsx";
import { useEditing } from "./use-board.ts";
import { useBoardData } from "./use-board-data.ts";
import { useView } from "./view.ts";
import { ViewBar } from "./view-bar.tsx";

const YamlEditor = lazy(() => import("./yaml-editor.tsx"));

const TABS = ["canvas", "list", "yaml"] as const;

interface BoardViewProps {
  board: Board;
  selectedId: string | undefined;
  onSelect(id: string | undefined): void;
  onDeleted?(): void;
}

/** A board with its tools. Give it the board's id as its key. */
export function BoardView({ board, selectedId, onSelect, onDeleted }: BoardViewProps): ReactNode {
  const { t } = useTranslation(["boards", "common"]);
  const { id, board: content, can_edit } = board;
  const editing = useEditing(board);
  const isOwn = useOwns(board);
  const [frame, width] = useWidth();
  const [chosenTab, setTab] = useState<(typeof TABS)[number]>();
  const [dialog, setDialog] = useState<"share" | "revisions">();
  const view = useView(content);
  const data = useBoardData(content, view, {
    fetch: (body) => fetchBoardData(id, body),
    secondsOf: (widget) => refreshSecondsOf(content, widget),
  });
  const { contents, error } = data;
  const tab = chosenTab ?? (width < NARROW_WIDTH ? "list" : "canvas");
  const selected = content.nodes.find((widget) => widget.id === selectedId);
  const layout = { board: content, contents, selectedId: selected?.id, onSelect, width };
  const inView = { filters: view.filters, time_range: view.range };
  const close = (): void => setDialog(undefined);
  const exportPng = async (): Promise<void> =>
    saveFile(`${board.title}.png`, await boardPicture(content, contents, data.shownView));

  function body(): ReactNode {
    if (tab === "yaml") return <YamlEditor board={board} />;
    if (content.nodes.length === 0)
      return (
        <EmptyState icon={LayoutDashboard} title={t("empty")} text={can_edit ? t("emptyText") : undefined} />
      );
    if (tab === "list") return <BoardList {...layout} isSelectable={can_edit} />;
    return <BoardCanvas {...layout} revision={board.revision} editing={can_edit ? editing : undefined} />;
  }

  return (
    <BoardEditor board={board} view={inView}>
      <div ref={frame} data-board className="@container flex min-h-0 min-w-0 flex-1 flex-col">
        <div className="flex flex-wrap items-center gap-2 border-b px-3 py-2 text-[13px] @max-md:**:[[role=radio]]:px-2">
          <Segments
            label={t("view")}
            value={tab}
            onChange={(value) => setTab(value)}
            options={TABS.map((value) => ({ value, label: t(`tab_${value}`) }))}
          />
          <div className="ml-auto flex items-center @md:gap-0.5">
            {isOwn && <LinksBehind board={board} onClick={() => setDialog("share")} />}
            {can_edit && <UndoButtons board={board} editing={editing} />}
            {can_edit && <FiltersButton board={board} view={inView} />}
            {isOwn && <IconButton icon={Share2} label={t("share")} onClick={() => setDialog("share")} />}
            <BoardMenu board={board} onDeleted={onDeleted}>
              <MenuItem icon={RefreshCw} label={t("refresh")} action={refreshData} />
              <MenuItem icon={History} label={t("revisions")} action={() => setDialog("revisions")} />
              <MenuItem icon={ImageDown} label={t("exportPng")} action={exportPng} />
            </BoardMenu>
            <AddWidgetButton />
          </div>
        </div>
        {tab !== "yaml" && (
          <ViewBar board={content} view={view} data={data} onSave={can_edit ? editing.edit : undefined} />
        )}
        <div className="relative min-h-0 flex-1">
          <div
            aria-busy={data.isBehind && tab !== "yaml"}
            className="board-body absolute inset-0 flex flex-col"
          >
            <Suspense fallback={<Loading />}>{width > 0 && body()}</Suspense>
          </div>
          {selected && can_edit && tab !== "yaml" && (
            <SelectionBar
              widget={selected}
              widgets={content.nodes}
              editing={editing}
              onClear={() => onSelect(undefined)}
            />
          )}
          {/* Over the canvas, which must not shift under a drag. */}
          <div className="absolute inset-x-3 top-3 z-10 mx-auto grid max-w-xl rounded-xl bg-raised shadow-lg empty:hidden">
            {editing.conflict ? (
              <ConflictNotice editing={editing} />
            ) : (
              error !== undefined &&
              tab !== "yaml" && <Notice isError>{t("stale", { reason: describeError(error) })}</Notice>
            )}
          </div>
        </div>
        {dialog === "share" && (
          <ShareDialog board={board} view={view} followsRange={data.followsRange} onClose={close} />
        )}
        {dialog === "revisions" && <RevisionsDialog board={board} editing={editing} onClose={close} />}
      </div>
    </BoardEditor>
  );
}
