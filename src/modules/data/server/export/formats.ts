import { csvLines } from "../../../../core/platform/streams.ts";
import { type Cell, uniqueNames } from "../../../../shared/tables.ts";
import { markdownRow, markdownTable } from "../../contract/markdown.ts";

/** They can be read more than once. */
export type Pages = AsyncIterable<Cell[][]>;

export function csv(columns: string[], pages: Pages): AsyncGenerator<string> {
  const names = uniqueNames(columns);
  async function* records(): AsyncGenerator<Record<string, Cell | undefined>[]> {
    for await (const rows of pages)
      yield rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at]])));
  }
  return csvLines(names, records());
}

export async function* json(columns: string[], pages: Pages): AsyncGenerator<string> {
  const keys = uniqueNames(columns).map((name) => JSON.stringify(name));
  const record = (row: Cell[]): string =>
    `{${keys.map((key, at) => `${key}:${JSON.stringify(row[at] ?? null)}`).join(",")}}`;
  let separator = "\n";
  yield "[";
  for await (const rows of pages) {
    yield separator + rows.map(record).join(",\n");
    separator = ",\n";
  }
  yield "\n]\n";
}

export async function* markdown(columns: string[], pages: Pages): AsyncGenerator<string> {
  yield markdownTable(columns, []);
  for await (const rows of pages) yield rows.map(markdownRow).join("");
}
