import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import type { Preview, PreviewRequest } from "../../../../src/modules/boards/contract/boards.ts";
import { tableOf } from "../../../../src/modules/boards/contract/widget-frame.ts";
import type { NotDrawn, WidgetKind } from "../../../../src/modules/boards/contract/widgets.ts";
import { columnProblem, whyNotDrawn } from "../../../../src/modules/boards/shared/drawable.ts";
import type { JsonObject } from "../../../../src/shared/common.ts";
import { getQuery, useList } from "../../lib/queries.ts";
import { isBuiltin } from "../builtin/builtin-widget.tsx";
import { typeFor } from "./choose.ts";
import { columnOptions, namesIn, withWholeItems } from "./options.ts";
import { dataOf } from "./source-form.ts";
import { type Previewed, type PreviewScope, usePreview } from "./use-preview.ts";
import type { Substance } from "./widget-edits.ts";
import { isExample, takesData, type WidgetForm, widgetOf } from "./widget-form.ts";

/** The widget that a form amounts to, with its rows. */
export interface Drafted {
  kind: WidgetKind;
  /** A custom widget's. */
  code: string | undefined;
  /** Without the items of its lists that are still being filled in. */
  widget: Substance;
  /** Absent for a widget that takes no data. */
  source: (Previewed & { isExample: boolean }) | undefined;
  problem: NotDrawn | undefined;
  /** The widget for the query as it is typed now, whose rows the preview may not have yet. */
  latest(): Promise<{ kind: WidgetKind; widget: Substance; problem: NotDrawn | undefined }>;
}

function problemOf(kind: WidgetKind, config: JsonObject, rows: Preview): NotDrawn | undefined {
  if (isBuiltin(kind.type)) return whyNotDrawn(kind.type, config, rows);
  const uses = columnOptions(kind).flatMap(({ name: option, schema }) =>
    namesIn(config[option]).map((column) => ({ option, column, needsNumbers: schema.column === "measure" })),
  );
  return columnProblem(uses, rows);
}

const typeOf = (chosen: string | undefined, rows: Preview | undefined, isFromService: boolean): string =>
  chosen ?? (rows ? typeFor(rows, isFromService) : "bar-chart");

/** Gives nothing until the widget's kind has been read, and `error` if it cannot be. */
export function useDraftedWidget(
  form: WidgetForm,
  scope: PreviewScope,
): { drafted?: Drafted; error?: unknown } {
  const typed = dataOf(form.source, form.base?.data);
  const data: PreviewRequest["data"] | undefined = typed && { ...typed, refresh: undefined };
  const previewed = usePreview({ ...scope, data });
  const isFromService = data?.path !== undefined;
  const type = useMemo(
    () => typeOf(form.type, previewed.rows, isFromService),
    [form.type, previewed.rows, isFromService],
  );

  const kinds = useList("/widget-types", { query: { q: "" } });
  const custom = useQuery({
    ...getQuery("/widget-types/{widget_type}", {
      params: { widget_type: type },
      query: { board_id: scope.board_id },
    }),
    enabled: !isBuiltin(type),
  });
  const listed = (wanted: string): WidgetKind | undefined => kinds.data?.find((each) => each.type === wanted);
  const kind = custom.data ?? listed(type);

  const example = isExample(form) ? kind?.example.data : undefined;
  const rows = useMemo(() => (example ? tableOf(example.rows) : previewed.rows), [example, previewed.rows]);
  const widget = useMemo(() => {
    const whole = kind && widgetOf(form, kind, rows);
    return kind && whole && { ...whole, config: withWholeItems(kind, whole.config) };
  }, [form, kind, rows]);
  const problem = useMemo(
    () => kind && widget?.data && rows && problemOf(kind, widget.config, rows),
    [kind, widget, rows],
  );
  if (!kind || !widget) return { error: kinds.error ?? custom.error };

  const latest: Drafted["latest"] = async () => {
    const read = example ? rows : await previewed.latest();
    const fitting = form.type
      ? kind
      : (listed(typeOf(undefined, example ? undefined : read, isFromService)) ?? kind);
    const whole = widgetOf(form, fitting, read);
    return {
      kind: fitting,
      widget: whole,
      problem: whole.data && read && problemOf(fitting, whole.config, read),
    };
  };
  const source = takesData(form, kind) ? { ...previewed, rows, isExample: Boolean(example) } : undefined;
  return {
    drafted: { kind, code: custom.data?.code, widget, source, problem, latest },
  };
}
