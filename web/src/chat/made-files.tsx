import type { ReactNode } from "react";
import type { JsonObject } from "../../../src/shared/common.ts";
import type { ToolView } from "../lib/module.ts";
import { FileLink } from "./files/file-link.tsx";
import { Caveats, idIn, objectsIn, textIn } from "./result-fields.tsx";
import { isTable } from "./result-table.tsx";
import { ToolOutput } from "./tool-details.tsx";

/** For a tool whose result is a file. The download link stands in for the result. */
export const FILE_VIEW: ToolView = {
  summary: (args) => args.name ?? args.format,
  Result: ({ result }) =>
    (result.status !== "success" || !result.file || isTable(result)) && <ToolOutput result={result} />,
  makesFiles: true,
};

/** The exports, scripts and outputs of a step. They stay in view while the step is closed. */
export function MadeFiles({ result }: { result: JsonObject }): ReactNode {
  const files = objectsIn(result.file, result.files).filter(({ id }) => idIn(id));
  if (files.length === 0) return null;
  return (
    <div className="mb-2 flex flex-col gap-2">
      <div className="flex flex-wrap gap-1.5">
        {files.map(({ id, name, size }) => (
          <FileLink key={textIn(id)} id={textIn(id)} name={textIn(name)} size={Number(size) || 0} />
        ))}
      </div>
      <Caveats result={result} />
    </div>
  );
}
