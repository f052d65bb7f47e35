import { useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import { CircleArrowUp, Pencil } from "lucide-react";
import { type MouseEvent, type ReactNode, use } from "react";
import { useTranslation } from "react-i18next";
import type { Board, Widget } from "../../../../src/modules/boards/contract/boards.ts";
import { hasStatus } from "../../lib/api.ts";
import { getQuery } from "../../lib/queries.ts";
import { ActionButton } from "../../ui/action-button.tsx";
import { Button, IconButton } from "../../ui/button.tsx";
import { isBuiltin } from "../builtin/builtin-widget.tsx";
import { saveEdits, widgetPath } from "../use-board.ts";
import { titleOf } from "../widget-card.tsx";
import { EditorContext, type WidgetRequest } from "./opening.ts";

const POLL_MS = 10_000;

const SMALL = "h-7! gap-1! px-2! text-xs";

interface UpdateProps {
  widget: Widget;
  board: Board;
  open(request: WidgetRequest): void;
}

/** Offers the newest version of a custom widget, since a board keeps the one that it was given. */
function UpdateButton({ widget, board, open }: UpdateProps): ReactNode {
  const { t } = useTranslation("editor");
  const params = { board_id: board.id };
  const updates = useQuery({
    ...getQuery("/boards/{board_id}/updates", { params }),
    staleTime: 0,
    refetchInterval: POLL_MS,
  });
  const type = updates.data?.items.find(
    (each) => each.widget_id === widget.id && each.type === widget.type,
  )?.newest;
  if (!type) return null;

  async function update(): Promise<void> {
    try {
      await saveEdits(board, [{ path: `${widgetPath(widget.id)}.type`, action: "set", value: type }]);
    } catch (error) {
      // The new version takes other options, which the user must choose.
      if (!hasStatus(error, 422)) throw error;
      open({ widgetId: widget.id, start: { type } });
    }
  }
  return (
    <ActionButton
      className={SMALL}
      title={t("newerVersion", { version: type.replace(/.*@/, "") })}
      action={update}
    >
      <CircleArrowUp className="text-accent" />
      {t("update")}
    </ActionButton>
  );
}

/** The buttons on a widget, for someone who may edit its board. With `isQuiet`, Edit shows only under the pointer or the focus. */
export function WidgetActions({
  widget,
  hasError,
  isQuiet,
}: {
  widget: Widget;
  hasError: boolean;
  isQuiet?: boolean;
}): ReactNode {
  const { t } = useTranslation("editor");
  const editor = use(EditorContext);
  if (!editor) return null;
  const label = t("editNamed", { title: titleOf(widget) });
  const edit = (event: MouseEvent): void => {
    // A click would also select the widget, and so keep the agent from editing any other.
    event.stopPropagation();
    editor.open({ widgetId: widget.id });
  };
  return (
    <div className="nodrag nokey -mr-2.5 ml-auto flex shrink-0 items-center gap-1">
      {!isBuiltin(widget.type) && <UpdateButton widget={widget} {...editor} />}
      {hasError ? (
        <Button aria-label={label} className={SMALL} onClick={edit}>
          <Pencil />
          {t("edit")}
        </Button>
      ) : (
        <IconButton icon={Pencil} label={label} className={clsx(isQuiet && "widget-quiet")} onClick={edit} />
      )}
    </div>
  );
}
