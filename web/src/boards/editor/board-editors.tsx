import { Funnel, Plus } from "lucide-react";
import { lazy, type ReactNode, Suspense, use, useEffect, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Board } from "../../../../src/modules/boards/contract/boards.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { EditorContext, type WidgetRequest, waitingWidgets } from "./opening.ts";
import type { PreviewScope } from "./use-preview.ts";

const WidgetDialog = lazy(() => import("./widget-dialog.tsx"));
const FiltersDialog = lazy(() => import("./filters-dialog.tsx"));

interface BoardEditorProps {
  board: Board;
  /** The filters and the range that are in view, which a preview follows. */
  view: PreviewScope;
  children: ReactNode;
}

/** Lets whatever is inside it open the widget editor. */
export function BoardEditor({ board, view, children }: BoardEditorProps): ReactNode {
  const [request, open] = useState<WidgetRequest | undefined>(() => waitingWidgets.get(board.id));
  useEffect(() => void waitingWidgets.delete(board.id), [board.id]);
  const editor = useMemo(() => (board.can_edit ? { board, open } : undefined), [board]);
  return (
    <EditorContext value={editor}>
      {children}
      <Suspense>
        {request && (
          <WidgetDialog
            {...request}
            board={board}
            scope={{ ...view, board_id: board.id }}
            onClose={() => open(undefined)}
          />
        )}
      </Suspense>
    </EditorContext>
  );
}

export function AddWidgetButton(): ReactNode {
  const { t } = useTranslation("boards");
  const editor = use(EditorContext);
  return (
    editor && (
      <Button className="ml-1 h-8! px-2! @xl:pr-3!" onClick={() => editor.open({})}>
        <Plus />
        <span className="@max-xl:sr-only">{t("addWidget")}</span>
      </Button>
    )
  );
}

export function FiltersButton({ board, view }: Omit<BoardEditorProps, "children">): ReactNode {
  const { t } = useTranslation("editor");
  const [isOpen, setOpen] = useState(false);
  const label = t(board.board.filters.length > 0 ? "editFilters" : "addFilter");
  return (
    <>
      <IconButton icon={Funnel} label={label} onClick={() => setOpen(true)} />
      <Suspense>
        {isOpen && (
          <FiltersDialog
            board={board}
            scope={{ ...view, board_id: board.id }}
            onClose={() => setOpen(false)}
          />
        )}
      </Suspense>
    </>
  );
}
