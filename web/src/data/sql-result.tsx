import type { ReactNode } from "react";
import { textIn } from "../chat/result-fields.tsx";
import { isTable, ResultTable } from "../chat/result-table.tsx";
import { ToolOutput } from "../chat/tool-details.tsx";
import type { ToolResultProps } from "../lib/module.ts";

/** The table is given its query, so that a board can keep the rows current. One that read inputs cannot be run again. */
export function SqlResult({ call: { args }, result }: ToolResultProps): ReactNode {
  if (!isTable(result)) return <ToolOutput result={result} />;
  const sql = textIn(args.sql);
  const readsInputs = Object.keys(args.inputs ?? {}).some((name) =>
    sql?.toLowerCase().includes(name.toLowerCase()),
  );
  return (
    <ResultTable result={result} {...(!readsInputs && { sql, service: textIn(args.service) || undefined })} />
  );
}
