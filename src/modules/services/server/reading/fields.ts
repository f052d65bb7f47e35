// The columns that a caller chose with `fields`. The handle keeps the others too.
import { isPlainObject } from "es-toolkit";
import type { JsonObject } from "../../../../shared/common.ts";

/** A key may have dots of its own, as a label's does. A path through a list gives a value for each item. */
function valueAt(value: unknown, path: string): unknown {
  if (Array.isArray(value)) {
    const [, index, rest] = /^(\d+)(?:\.(.+))?$/.exec(path) ?? [];
    if (index) return rest ? valueAt(value[Number(index)], rest) : value[Number(index)];
    const values = value.map((item) => valueAt(item, path));
    return values.some((each) => each !== undefined) ? values : undefined;
  }
  if (!isPlainObject(value)) return undefined;
  if (Object.hasOwn(value, path)) return value[path];
  const lower = path.toLowerCase();
  for (const [key, inner] of Object.entries(value)) {
    const name = key.toLowerCase();
    const isParent = [".", "_"].some((joint) => lower.startsWith(name + joint));
    const found = lower === name ? inner : isParent ? valueAt(inner, path.slice(key.length + 1)) : undefined;
    if (found !== undefined) return found;
  }
  return undefined;
}

/** Has only the fields that the item has. */
export const withFields = (item: unknown, fields: string[]): JsonObject =>
  Object.fromEntries(
    fields.flatMap((field) => {
      const value = valueAt(item, field.replace(/\[(\d+)\]/g, ".$1").replace(/\[\*?\]/g, ""));
      return value === undefined ? [] : [[field, value]];
    }),
  );
