import type { ErrorCode } from "../../../shared/errors.ts";
import type { Cell, Column, NewImage, RowLines } from "../../../shared/tables.ts";
import type { ReadOptions } from "./imports.ts";

/** One version of a schema's SQLite file. The sandbox caches it by `key`, so `bytes` is sent only on a cache miss. */
export interface SchemaImage {
  schema: string;
  key: string;
  bytes?: ReadableStream<Uint8Array>;
}

/** A table that lasts for one query. */
export interface QueryInput {
  name: string;
  input: TableInput;
  bytes: ReadableStream<Uint8Array>;
}

export interface QueryOptions {
  /** Values for `:name`. A statement may use no other parameter. */
  params: Record<string, Cell>;
  /** The query stops after this many rows. If it had more, `rowCount` is `maxRows + 1`. */
  maxRows: number;
  /** Tables, by full name, that are read without the rows whose `source` is `sample`. */
  withoutSample?: string[];
}

export type QueryOutcome =
  | ({ status: "rows"; notes?: string[] } & RowLines)
  | { status: "needs_images"; keys: string[] }
  | {
      status: "failed";
      kind: "invalid" | "unknown_name" | "stopped" | "input";
      message: string;
      inputs?: string[];
    };

export type TableChange =
  { action: "replace"; table: string; columns: Column[]; rows: Cell[][] } | { action: "drop"; table: string };

/** The format of the bytes to import: a user's file, or the JSON lines of a result handle. */
export type TableInput =
  | { kind: "file"; filename: string; options: ReadOptions; hidesSecrets?: true }
  | { kind: "result"; columns: string[] };

export interface TableImport {
  bytes: ReadableStream<Uint8Array>;
  input: TableInput;
  /** In an append, the columns that the table has. */
  existing?: Column[];
  /** The table's full name. */
  name: string;
  /** Absent for a preview. */
  into?: { table: string; image: ReadableStream<Uint8Array> | undefined } | "handle";
}

export type ImportOutcome =
  | {
      status: "read";
      columns: Column[];
      rowCount: number;
      notes: string[];
      sheet?: string;
      sheets?: string[];
      /** The first rows for a preview, and otherwise the schema's next image. */
      rows?: Cell[][];
      image?: NewImage;
      /** For a handle, as many rows as one can hold. */
      stored?: Pick<RowLines, "lines" | "storedRows">;
    }
  | { status: "refused"; code: ErrorCode; message: string };

/** A table as a statement names it, in lower case. */
export interface TableReference {
  schema?: string;
  table: string;
}

declare module "../../../shared/jobs.ts" {
  interface Jobs {
    query(
      sql: string,
      images: SchemaImage[],
      options?: QueryOptions,
      inputs?: QueryInput[],
    ): Promise<QueryOutcome>;
    rewrite(image: ReadableStream<Uint8Array> | undefined, changes: TableChange[]): Promise<NewImage>;
    importTable(request: TableImport): Promise<ImportOutcome>;
    /** For each group of statements, the tables that they read. */
    tablesRead(groups: { sql: string; inputs: string[] }[][]): Promise<TableReference[][]>;
  }
}
