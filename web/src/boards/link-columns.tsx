import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Board, LinkColumns, Widget } from "../../../src/modules/boards/contract/boards.ts";
import { api } from "../lib/api.ts";
import { CheckField } from "../ui/fields.tsx";
import { namesColumn } from "./builtin/rows.ts";

interface Choice {
  widget: Widget;
  offered: string[];
}

export interface ColumnChoices {
  choices: Choice[];
  confirmed: LinkColumns;
  confirm(widgetId: string, columns: string[]): void;
  isLoading: boolean;
}

/** A custom widget's code may draw any column, so the owner says which become public. `earlier` is what they said last. */
export function useColumnChoices({ id, revision, board }: Board, earlier: LinkColumns = {}): ColumnChoices {
  const custom = board.nodes.filter(({ type, data }) => data && type.includes("@"));
  const widget_ids = custom.map((widget) => widget.id);
  const { data, isLoading } = useQuery({
    queryKey: ["link-columns", id, revision],
    queryFn: () =>
      api.request("POST", "/boards/{board_id}/data", { params: { board_id: id }, body: { widget_ids } }),
    enabled: custom.length > 0,
  });
  const [ticked, setTicked] = useState<LinkColumns>({});
  const choices = custom.flatMap((widget) => {
    const source = data?.sources[data.widgets[widget.id] ?? -1];
    return source && "columns" in source ? [{ widget, offered: source.columns }] : [];
  });
  const proposed = ({ widget, offered }: Choice): string[] =>
    ticked[widget.id] ?? earlier[widget.id] ?? offered.filter((name) => namesColumn(widget.config, name));
  return {
    choices,
    confirmed: Object.fromEntries(choices.map((choice) => [choice.widget.id, proposed(choice)])),
    confirm: (widgetId, columns) => setTicked({ ...ticked, [widgetId]: columns }),
    isLoading,
  };
}

export function ColumnFields({ choices, confirmed, confirm }: ColumnChoices): ReactNode {
  const { t } = useTranslation("boards");
  return choices.map(({ widget: { id, title }, offered }) => {
    const columns = confirmed[id] ?? [];
    return (
      <fieldset key={id} className="flex flex-wrap gap-x-5 gap-y-2">
        <legend className="wrap-anywhere mb-2 font-medium">
          {t("publicColumns", { widget: title ?? id })}
        </legend>
        {offered.map((name) => (
          <CheckField
            key={name}
            label={name}
            checked={columns.includes(name)}
            onChange={({ target }) =>
              confirm(id, target.checked ? [...columns, name] : columns.filter((other) => other !== name))
            }
          />
        ))}
      </fieldset>
    );
  });
}
