import { ApiError } from "../../../shared/errors.ts";
import { DEFAULT_SCHEMA } from "../contract/imports.ts";

const MAX_CHARS = 63;

/** A name that SQL can use without quotes, unless it is a keyword. */
function identifier(text: string): string {
  const words = text.normalize("NFC").match(/[\p{L}\p{M}\p{N}_]+/gu) ?? [];
  return [...words.join("_").replace(/^\d/, "t_$&")].slice(0, MAX_CHARS).join("").toLowerCase();
}

/** The full name for a new table, from the one that was asked for or else from its file's. */
export function fullName(name: string | undefined, filename = ""): string {
  const parts = (name?.split(".") ?? [filename.replace(/\.\w+$/, "")]).map(identifier);
  const [schema = "", table = ""] = parts.length === 1 ? [DEFAULT_SCHEMA, ...parts] : parts;
  if (parts.length > 2 || !schema || !table) {
    throw new ApiError(
      "invalid_request",
      "Name the table with letters or digits, as in name=devices or name=netops.devices.",
    );
  }
  if (["main", "temp"].includes(schema) || table.startsWith("sqlite_")) {
    throw new ApiError(
      "invalid_request",
      `SQLite keeps ${schema}.${table} for itself. Choose another, as in name=${DEFAULT_SCHEMA}.my_table.`,
    );
  }
  return `${schema}.${table}`;
}
