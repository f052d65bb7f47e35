import { Pencil, Spline, Trash, X } from "lucide-react";
import { type ReactNode, use } from "react";
import { useTranslation } from "react-i18next";
import type { Widget } from "../../../src/modules/boards/contract/boards.ts";
import { IconButton } from "../ui/button.tsx";
import { Field, SelectField } from "../ui/fields.tsx";
import { DialogButton } from "../ui/form-dialog.tsx";
import { EditorContext } from "./editor/opening.ts";
import type { Editing } from "./use-board.ts";
import { titleOf } from "./widget-card.tsx";

interface SelectionBarProps {
  widget: Widget;
  widgets: Widget[];
  editing: Editing;
  onClear(): void;
}

/** What can be done to the selected widget, with no need to drag. */
export function SelectionBar({ widget, widgets, editing, onClear }: SelectionBarProps): ReactNode {
  const { t } = useTranslation(["boards", "editor"]);
  const editor = use(EditorContext);
  const others = widgets
    .filter(({ id }) => id !== widget.id)
    .map((other) => ({ value: other.id, label: titleOf(other) }));
  return (
    <div className="popup absolute right-3 bottom-6 z-10 flex items-center p-0.5">
      <span className="@xl:block hidden max-w-44 truncate px-2.5 font-medium text-[13px]">
        {titleOf(widget)}
      </span>
      <IconButton
        icon={Pencil}
        label={t("editor:editWidget")}
        onClick={() => editor?.open({ widgetId: widget.id })}
      />
      {others.length > 0 && (
        <DialogButton
          icon={Spline}
          title={t("connectTo")}
          description={t("connectText", { title: titleOf(widget) })}
          submitLabel={t("connect")}
          onSubmit={({ target = "", label }) => editing.connect(widget.id, target, label || undefined)}
        >
          <SelectField label={t("widget")} name="target" options={others} />
          <Field label={t("arrowLabel")} name="label" maxLength={200} />
        </DialogButton>
      )}
      <IconButton icon={Trash} label={t("deleteWidget")} onClick={() => editing.removeWidget(widget.id)} />
      <IconButton icon={X} label={t("deselect")} onClick={onClear} />
    </div>
  );
}
