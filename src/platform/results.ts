import type { Cell, ResultPage } from "../api/data.ts";
import { notFound } from "../api/errors.ts";
import type { RowLines } from "../api/sandbox.ts";
import type { Actor } from "./actor.ts";
import type { TenantFiles } from "./files.ts";
import { newId } from "./ids.ts";

const PAGE_CHARS = 1_000_000;

/** Rows kept behind a handle, so that they move between tools without passing through a model. */
export interface Results {
  save(rows: RowLines): Promise<string>;
  read(id: string, offset: number, limit: number): Promise<ResultPage>;
}

/** Parses up to `limit` rows, and fewer when they are very wide. */
export function parseRows(lines: string, offset: number, limit: number): Cell[][] {
  const rows: Cell[][] = [];
  let chars = 0;
  for (const line of lines.split("\n", offset + limit).slice(offset)) {
    if (line === "" || chars > PAGE_CHARS) break;
    chars += line.length;
    rows.push(JSON.parse(line));
  }
  return rows;
}

/** A result is one object: a line of JSON that describes it, then a line for each row. */
export function userResults(files: TenantFiles, actor: Actor): Results {
  return {
    async save({ lines, ...header }) {
      const id = newId();
      await files.put(`results/${id}`, `${JSON.stringify(header)}\n${lines}`, { userId: actor.userId });
      return id;
    },

    async read(id, offset, limit) {
      const object = await files.get(`results/${id}`);
      if (object?.customMetadata?.userId !== actor.userId) throw notFound(`Result ${id}`);
      const text = await object.text();
      const header: Omit<RowLines, "lines"> = JSON.parse(text.slice(0, text.indexOf("\n")));
      const items = parseRows(text, offset + 1, limit);
      const end = offset + items.length;
      return {
        columns: header.columns,
        items,
        row_count: header.rowCount,
        next: end < header.storedRows ? String(end) : null,
      };
    },
  };
}
