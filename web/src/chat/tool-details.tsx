import { ShieldBan } from "lucide-react";
import { createContext, type ReactNode, use } from "react";
import { useTranslation } from "react-i18next";
import { RequestError } from "../../../src/shared/client.ts";
import type { JsonObject } from "../../../src/shared/common.ts";
import type { CallFailure } from "../../../src/shared/messages.ts";
import type { ShownNote } from "../../../src/shared/notes.ts";
import { explainError } from "../lib/errors.ts";
import { prettyJson, revealHidden } from "../lib/json.ts";
import { CodeBlock } from "../ui/code-block.tsx";
import { ErrorText, Remedy } from "../ui/errors.tsx";
import { textIn } from "./result-fields.tsx";
import { isTable, ResultTable } from "./result-table.tsx";

/** Code is shown as it will run, with every other argument after it, since this is also what is approved. */
function CodeArguments({
  code,
  args: { code: _, language, ...others },
}: {
  code: string;
  args: JsonObject;
}): ReactNode {
  const extension = /\.(\w+)$/.exec(textIn(others.name))?.[1];
  const name = textIn(language) || extension || "python";
  return (
    <>
      {/* To the highlighter, `shell` is a session with prompts. */}
      <CodeBlock code={revealHidden(code)} language={name === "shell" ? "bash" : name} title={name} wraps />
      <ToolArguments args={others} />
    </>
  );
}

export function ToolArguments({ args }: { args: JsonObject }): ReactNode {
  const { t } = useTranslation("chat");
  const count = Object.keys(args).length;
  if (count === 0) return null;
  if (count === 1 && typeof args.sql === "string")
    return <CodeBlock code={args.sql} language="sql" title="SQL" wraps />;
  if (typeof args.template === "string") {
    const { template, ...others } = args;
    return (
      <>
        <CodeBlock code={revealHidden(template)} language="text" title="TextFSM" wraps />
        <ToolArguments args={others} />
      </>
    );
  }
  if (typeof args.code === "string") return <CodeArguments code={args.code} args={args} />;
  return <CodeBlock code={prettyJson(args)} language="json" title={t("arguments")} wraps />;
}

/** About the call whose result is being shown. Messages that an earlier release stored have no `failure`. */
export const CallContext = createContext<{ failure?: CallFailure; isDirect?: boolean }>({});

/** A person's own call is explained as a request is. A model's is the model's to put right, so it gets no advice. */
function FailedCall({ reason }: { reason: string }): ReactNode {
  const { t } = useTranslation("chat");
  const { failure, isDirect } = use(CallContext);
  const { kind, text, isDetailNeeded } =
    failure && isDirect
      ? explainError(new RequestError(500, failure), ({ path }) =>
          path.length > 0 ? { label: path.join(".") } : undefined,
        )
      : { kind: undefined, text: t("toolFailed"), isDetailNeeded: true };
  return (
    <div className="text-danger">
      {/* When something is not found, the tool's sentence often lists the names that exist. */}
      <ErrorText text={text} detail={reason} isDetailNeeded={isDetailNeeded || kind === "not_found"} />
      <div className="mt-2 flex flex-wrap gap-2 text-ink empty:hidden">
        <Remedy kind={kind} />
      </div>
    </div>
  );
}

export function ToolOutput({ result }: { result: JsonObject }): ReactNode {
  const { t } = useTranslation("chat");
  if (isTable(result)) {
    const { columns, rows, match_count } = result;
    // A search's handle has the rows that did not match too, so nothing may be loaded or exported from it.
    const table = typeof match_count === "number" ? { columns, rows, row_count: match_count } : result;
    return <ResultTable result={table} />;
  }
  const { status, ...fields } = result;
  if (status !== "success" && typeof fields.reason === "string") return <FailedCall reason={fields.reason} />;
  return <CodeBlock code={prettyJson(fields)} language="json" title={t("result")} wraps />;
}

export function HardBlock({ reason }: { reason: string }): ReactNode {
  const { t } = useTranslation("chat");
  return (
    <div className="flex gap-2.5 rounded-xl border border-danger/30 bg-danger/5 px-3.5 py-2.5">
      <ShieldBan className="mt-0.5 text-danger" />
      <div className="wrap-anywhere min-w-0">
        <p className="font-medium text-danger">{t("hardBlock")}</p>
        <p className="mt-0.5">{reason}</p>
      </div>
    </div>
  );
}

export function HeldBack({ notes }: { notes: unknown }): ReactNode {
  const { t } = useTranslation("chat");
  const shown: Partial<ShownNote>[] = Array.isArray(notes) ? notes.filter(Boolean) : [];
  return (
    <div className="wrap-anywhere">
      <p className="text-muted">{t("heldBack")}</p>
      {shown.map(({ id, title, text }) => (
        <p key={textIn(id)} className="mt-1 whitespace-pre-wrap">
          <span className="font-medium">{textIn(title)}</span> {textIn(text)}
        </p>
      ))}
    </div>
  );
}
