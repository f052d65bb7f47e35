import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { JsonObject } from "../../../src/api/common.ts";
import { prettyJson } from "../lib/json.ts";
import { CodeBlock } from "../ui/code-block.tsx";
import { isTable, ResultTable } from "./result-table.tsx";

export function ToolArguments({ args }: { args: JsonObject }): ReactNode {
  const { t } = useTranslation("chat");
  const count = Object.keys(args).length;
  if (count === 0) return null;
  if (count === 1 && typeof args.sql === "string")
    return <CodeBlock code={args.sql} language="sql" title="SQL" wraps />;
  return <CodeBlock code={prettyJson(args)} language="json" title={t("arguments")} wraps />;
}

export function ToolOutput({ result }: { result: JsonObject }): ReactNode {
  const { t } = useTranslation("chat");
  if (isTable(result)) return <ResultTable result={result} />;
  const { status, ...fields } = result;
  if (status !== "success" && typeof fields.reason === "string")
    return <p className="wrap-anywhere whitespace-pre-wrap text-danger">{fields.reason}</p>;
  return <CodeBlock code={prettyJson(fields)} language="json" title={t("result")} wraps />;
}
