import { z } from "zod";
import { Cell } from "../../../shared/tables.ts";
import { DATA_LIMITS } from "./limits.ts";

export const Sql = z.string().trim().min(1).max(DATA_LIMITS.sqlChars);

export const DatabaseName = z.string().max(100);

/** Handles and table files, by the names that a query knows them by. */
export const SqlInputs = z.record(z.string().max(100), z.string().max(100));
export type SqlInputs = z.infer<typeof SqlInputs>;

export const QueryResult = z
  .object({
    columns: z.array(z.string()),
    rows: z.array(z.array(Cell)).describe("The first rows; the handle has the rest"),
    row_count: z.number(),
    result_id: z.string(),
    stored_rows: z.number().optional().describe("Present when the handle could not hold every row"),
    complete: z
      .boolean()
      .optional()
      .describe("For a service or inputs: false if rows are missing, or may be"),
    cut: z.boolean().optional().describe("Rows are known to be missing"),
    incomplete_because: z.string().optional(),
    notes: z.array(z.string()).optional().describe("What was skipped or converted in the input files"),
  })
  .meta({ id: "QueryResult" });
export type QueryResult = z.infer<typeof QueryResult>;
