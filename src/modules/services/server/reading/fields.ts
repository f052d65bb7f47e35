// The columns that a caller chose with `fields`. The handle keeps the others too.
import { valueAt } from "../../../../core/platform/records.ts";
import type { JsonObject } from "../../../../shared/common.ts";

/** Has only the fields that the item has. */
export const withFields = (item: unknown, fields: string[]): JsonObject =>
  Object.fromEntries(
    fields.flatMap((field) => {
      const value = valueAt(item, field);
      return value === undefined ? [] : [[field, value]];
    }),
  );
