// What the widget editor holds, and the widget that it amounts to.
import { isEqual } from "es-toolkit";
import type { Widget, WidgetData } from "../../../../src/modules/boards/contract/boards.ts";
import type { WidgetKind } from "../../../../src/modules/boards/contract/widgets.ts";
import type { JsonObject } from "../../../../src/shared/common.ts";
import type { Rows } from "../../../../src/shared/tables.ts";
import { configFor } from "./choose.ts";
import { optionsIn } from "./options.ts";
import { dataOf, type SourceForm, sourceForm } from "./source-form.ts";
import type { Substance } from "./widget-edits.ts";

export interface WidgetForm {
  /** The widget as it was when the editing began. Absent for a new one. */
  base?: Widget;
  title: string;
  /** Absent until one is chosen. It then follows the rows. */
  type?: string;
  /** The options that were chosen, by type, so that a look at another type loses nothing. */
  configs: Record<string, JsonObject>;
  source: SourceForm;
}

export function widgetForm(base: Widget | undefined, start: Partial<Substance> = {}): WidgetForm {
  const { title = "", type, data, config = {} } = { ...base, ...start };
  return { base, title, type, configs: type ? { [type]: config } : {}, source: sourceForm(data) };
}

/** A custom widget may have been given data although its example has none. */
export const takesData = ({ base }: WidgetForm, kind: WidgetKind): boolean =>
  Boolean(kind.example.data ?? (base?.type === kind.type && base.data));

/** A new widget with no query yet starts with its type's example. */
export const isExample = ({ base, source }: WidgetForm): boolean => !base && !source.from && !dataOf(source);

export function widgetOf(form: WidgetForm, kind: WidgetKind, rows: Rows | undefined): Substance {
  const { base, title, configs, source } = form;
  const typed: WidgetData | undefined = isExample(form) ? kind.example.data : dataOf(source, base?.data);
  const data = takesData(form, kind) ? typed : undefined;
  const chosen = { ...(isExample(form) && kind.example.config), ...configs[kind.type] };
  // An option that a newer version has dropped has no field in which to clear it.
  const known = optionsIn(kind.schema).map(({ name }) => name);
  const kept =
    base?.type === kind.type
      ? chosen
      : Object.fromEntries(Object.entries(chosen).filter(([name]) => known.includes(name)));
  // While the source is as it was saved, a column that has gone is the user's to replace.
  const mayReplace = !base || base.type !== kind.type || !isEqual(data, base.data);
  return {
    type: kind.type,
    title: title || undefined,
    data,
    config: configFor(kind, kept, rows, mayReplace),
  };
}
