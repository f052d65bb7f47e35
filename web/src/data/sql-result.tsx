import type { ReactNode } from "react";
import { textIn } from "../chat/result-fields.tsx";
import { isTable, ResultTable } from "../chat/result-table.tsx";
import { ToolOutput } from "../chat/tool-details.tsx";
import type { ToolResultProps } from "../lib/module.ts";

/** The table is given its query, so that a board can keep the rows current. */
export function SqlResult({ call, result }: ToolResultProps): ReactNode {
  return isTable(result) ? (
    <ResultTable result={result} sql={textIn(call.args.sql)} />
  ) : (
    <ToolOutput result={result} />
  );
}
