// A cell is text, a number or empty. An API may want a boolean there, or a serial number as text.

import { isPlainObject, mapValues } from "es-toolkit";
import { converted } from "../predicting/values.ts";
import type { Source } from "./source.ts";
import { soleName } from "./template.ts";

/** The same write, with each cell that is a whole value of the body in a type that the description takes there. */
export function withCellTypes(source: Source, mistyped: Record<string, string[]>): Source {
  const cells = { ...source.cells };
  function convertIn(template: unknown, at: string): unknown {
    if (Array.isArray(template)) return template.map((item, index) => convertIn(item, `${at}[${index}]`));
    if (isPlainObject(template))
      return mapValues(template, (value, field) => convertIn(value, `${at}.${String(field)}`));
    const name = soleName(template);
    if (name === undefined || !Object.hasOwn(cells, name)) return template;
    const type = mistyped[at]?.find((each) => converted(cells[name], each) !== undefined);
    if (!type) return template;
    cells[`${name} as ${type}`] = converted(cells[name], type);
    return `{{${name} as ${type}}}`;
  }
  return { ...source, call: { ...source.call, body: convertIn(source.call.body, "body") }, cells };
}
