import { z } from "zod";
import { Cell } from "../../../shared/tables.ts";
import { DATA_LIMITS } from "./limits.ts";

export const Sql = z.string().trim().min(1).max(DATA_LIMITS.sqlChars);

export const QueryResult = z
  .object({
    columns: z.array(z.string()),
    rows: z.array(z.array(Cell)).describe("The first rows; the handle has the rest"),
    row_count: z.number(),
    result_id: z.string(),
    stored_rows: z.number().optional().describe("Present when the handle could not hold every row"),
  })
  .meta({ id: "QueryResult" });
export type QueryResult = z.infer<typeof QueryResult>;
