import { z } from "zod";

export const Cell = z.union([z.string(), z.number(), z.null()]);
export type Cell = z.infer<typeof Cell>;

export const Column = z.object({
  name: z.string(),
  type: z.enum(["TEXT", "INTEGER", "REAL"]),
  unit: z.string().optional().describe("What the file had beside each number"),
});
export type Column = z.infer<typeof Column>;

/** A list of names, which models also write as one text with commas, or as null. */
export const ColumnNames = z.preprocess(
  (names) => (typeof names === "string" ? names.split(",") : (names ?? [])),
  z
    .array(z.string().max(200))
    .max(400)
    .transform((names) => [...new Set(names.map((name) => name.trim()).filter(Boolean))]),
);

/** The column that a name means, in any letter case, and also as SQL spells it. */
export function findColumn(columns: string[], wanted: string): string | undefined {
  const key = (name: string): string => name.toLowerCase().replaceAll(".", "_");
  return columns.includes(wanted) ? wanted : columns.find((name) => key(name) === key(wanted));
}

export const Table = z
  .object({
    name: z.string().describe("`schema.table`"),
    columns: z.array(Column),
    row_count: z.number(),
    sample: z.boolean().describe("Part of the sample lab"),
  })
  .meta({ id: "Table" });
export type Table = z.infer<typeof Table>;

export const ResultPage = z
  .object({
    columns: z.array(z.string()),
    items: z.array(z.array(Cell)),
    row_count: z.number(),
    complete: z.boolean().describe("Whether the handle is known to hold every row that its source has"),
    cut: z.literal(true).optional().describe("Rows are known to be missing"),
    next: z.string().nullable(),
  })
  .meta({ id: "ResultPage" });
export type ResultPage = z.infer<typeof ResultPage>;

/** A schema, table or column name as it can safely stand in SQL. */
export const quoteName = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** The same for `schema.table`. */
export const quoteTable = (name: string): string => name.split(".").map(quoteName).join(".");

/** `wanted` is in lower case. */
export const hasColumn = ({ columns }: Table, wanted: string): boolean =>
  columns.some(({ name }) => name.toLowerCase() === wanted);

/** Makes names unique, ignoring case as SQL does. A name that needs no change keeps its spelling. */
export function uniqueNames(written: string[]): string[] {
  const names = written.map(
    (name, at) =>
      name
        .toWellFormed()
        .normalize("NFC")
        .replace(/\s*[\p{Cc}\ufeff]+\s*/gu, " ")
        .trim() || `column_${at + 1}`,
  );
  const reserved = new Set(names.map((name) => name.toLowerCase()));
  const taken = new Set<string>();
  return names.map((name) => {
    let unique = name;
    for (
      let n = 2;
      taken.has(unique.toLowerCase()) || (unique !== name && reserved.has(unique.toLowerCase()));
      n++
    ) {
      unique = `${name}_${n}`;
    }
    taken.add(unique.toLowerCase());
    return unique;
  });
}

export const Rows = z
  .object({
    columns: z.array(z.string()),
    rows: z.array(z.array(Cell)),
    complete: z.boolean(),
    unproven: z.boolean().optional().describe("Not complete, though no row is known to be missing"),
  })
  .meta({ id: "Rows" });
export type Rows = z.infer<typeof Rows>;

/** Rows as lines of JSON, which the API worker can store and page without parsing them. */
export interface RowLines {
  columns: string[];
  lines: string;
  storedRows: number;
  rowCount: number;
  /** The source has rows that were never fetched. */
  partial?: boolean;
  /** No row is known to be missing, but nothing shows that the source has no more. */
  unproven?: boolean;
}

export const toRowLines = (columns: string[], rows: Cell[][]): RowLines => ({
  columns,
  lines: rows.map((row) => JSON.stringify(row)).join("\n"),
  storedRows: rows.length,
  rowCount: rows.length,
});

export interface NewImage {
  size: number;
  bytes: ReadableStream<Uint8Array>;
}
