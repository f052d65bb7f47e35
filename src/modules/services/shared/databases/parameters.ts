// Turns `:name` into the server's own kind of parameter. A value is never written into the statement.
import type { Dialect, QueryParams } from "../../contract/databases.ts";
import { tokensOf } from "./tokens.ts";

export interface Statement {
  sql: string;
  values: QueryParams[string][];
}

export const isTime = (value: QueryParams[string]): value is { time: string } =>
  typeof value === "object" && value !== null;

export function withParameters(text: string, dialect: Dialect, params: QueryParams): Statement {
  const ends: number[] = [];
  const tokens = tokensOf(text, dialect, ends);
  const values: Statement["values"] = [];
  const marks = new Map<string, string>();

  /** In PostgreSQL each use of a name is one parameter, so that GROUP BY can tell that two expressions are alike. */
  function markFor(name: string, isNullTest: boolean): string {
    const value = params[name] ?? null;
    if (dialect === "mysql") {
      values.push(value);
      return isTime(value) ? "CAST(? AS DATETIME(3))" : "?";
    }
    // The server takes a parameter's type from its first use, and `IS NULL` gives it none.
    const cast = isTime(value) ? "::timestamptz" : isNullTest ? "::text" : "";
    const mark = marks.get(name + cast) ?? `($${values.push(value)}${cast})`;
    marks.set(name + cast, mark);
    return mark;
  }

  let [sql, copied] = ["", 0];
  for (const [at, { kind, text: mark }] of tokens.entries()) {
    const [start = 0, end = 0] = [ends[at], ends[at + 1]];
    const name = text.slice(start, end);
    if (kind !== "symbol" || mark !== ":" || text[start - 2] === ":" || !Object.hasOwn(params, name))
      continue;
    const isNullTest = /^(is (not )?null|isnull|notnull)\b/.test(
      tokens
        .slice(at + 2, at + 5)
        .map((token) => token.text)
        .join(" "),
    );
    sql += `${text.slice(copied, start - 1)} ${markFor(name, isNullTest)} `;
    copied = end;
  }
  return { sql: sql + text.slice(copied), values };
}
