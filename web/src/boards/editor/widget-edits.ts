import { isEqual, union } from "es-toolkit";
import type { PathEdit, Widget } from "../../../../src/modules/boards/contract/boards.ts";
import { widgetPath } from "../use-board.ts";

export type Substance = Pick<Widget, "type" | "title" | "data" | "config">;

/** Each value that the editor can set, by its path within the widget. */
const fieldsOf = ({ type, title, data = {}, config }: Substance): Map<string, unknown> =>
  new Map([
    ["type", type],
    ["title", title || undefined],
    ...Object.entries(data).map(([name, value]): [string, unknown] => [`data.${name}`, value]),
    ...Object.entries(config).map(([name, value]): [string, unknown] => [`config.${name}`, value]),
  ]);

/**
 * The edits for what the user changed from `base` to `wanted`, on the widget as it is `now`. `hasClash` says that
 * someone else has changed one of those fields meanwhile.
 */
export function widgetEdits(
  base: Widget,
  wanted: Substance,
  now: Widget,
): { edits: PathEdit[]; hasClash: boolean } {
  const [was, will, is] = [fieldsOf(base), fieldsOf(wanted), fieldsOf(now)];
  const changed = union([...was.keys()], [...will.keys()]).filter(
    (field) => !isEqual(was.get(field), will.get(field)) && !isEqual(is.get(field), will.get(field)),
  );
  const losesData = base.data && now.data && !wanted.data;
  const paths = losesData ? [...changed.filter((field) => !field.startsWith("data.")), "data"] : changed;
  const edits = paths.map((field): PathEdit => {
    const [path, value] = [`${widgetPath(base.id)}.${field}`, will.get(field)];
    return value === undefined ? { path, action: "delete" } : { path, action: "set", value };
  });
  return { edits, hasClash: changed.some((field) => !isEqual(was.get(field), is.get(field))) };
}
