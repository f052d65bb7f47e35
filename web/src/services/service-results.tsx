import { lazy, type ReactNode, use } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import type { JsonObject } from "../../../src/shared/common.ts";
import { useWritesLocked } from "../chat/approvals/queries.ts";
import { useConversation } from "../chat/open-conversation.ts";
import { Caveats, idIn } from "../chat/result-fields.tsx";
import { ResultTable } from "../chat/result-table.tsx";
import { regenerate } from "../chat/run-actions.ts";
import { useCanContinue } from "../chat/threads/ownership.ts";
import { CallContext, ToolOutput } from "../chat/tool-details.tsx";
import { prettyJson } from "../lib/json.ts";
import { isAdmin, useMe } from "../lib/me.ts";
import type { ToolResultProps } from "../lib/module.ts";
import { useGet } from "../lib/queries.ts";
import { LINK_BUTTON } from "../ui/button.tsx";
import { CodeBlock } from "../ui/code-block.tsx";
import { ErrorText } from "../ui/errors.tsx";
import { Notice } from "../ui/notice.tsx";
import { Loading } from "../ui/states.tsx";
import { LockedNotice } from "./changes/unlock.tsx";

const Written = lazy(() => import("./changes/written.tsx"));
export const PlanOutcome = lazy(() => import("./plans/plan-outcome.tsx"));

const FIRST_ROWS = 100;

export const describeRequest = ({ service, method = "GET", path = "/" }: JsonObject): string =>
  `${service} ${String(method).toUpperCase()} ${path}`;

function Reply({ data }: { data: unknown }): ReactNode {
  const { t } = useTranslation("chat");
  if (typeof data === "string") return <CodeBlock code={data} title={t("result")} wraps />;
  return <CodeBlock code={prettyJson(data ?? null)} language="json" title={t("result")} wraps />;
}

/** If the handle cannot be read, the message still has the first items. */
function ListReply({ resultId, result }: { resultId: string; result: JsonObject }): ReactNode {
  const { data, main_column_count } = result;
  const { data: page, isError } = useGet("/results/{result_id}", {
    params: { result_id: resultId },
    query: { limit: FIRST_ROWS },
  });
  if (!page) return isError ? <Reply data={data} /> : <Loading />;
  const { columns, items, row_count } = page;
  return (
    <ResultTable
      result={{ columns, rows: items, row_count, result_id: resultId }}
      mainColumns={Number(main_column_count) || undefined}
    />
  );
}

function TeamLock({ callId }: { callId: string }): ReactNode {
  const { t } = useTranslation("writes");
  const isLocked = useWritesLocked();
  const canContinue = useCanContinue();
  // Only a slash command ends on its call's result, and only that is safe to run again without asking.
  const command = useConversation(({ main: { messages } }) => {
    const last = messages.at(-1);
    const endsHere = last?.type === "tool" && last.tool_call_id === callId;
    return endsHere && messages.at(-3)?.type === "human" ? messages.at(-3) : undefined;
  });
  if (isLocked === false) return <Notice>{t("wasLocked")}</Notice>;
  return <LockedNotice onUnlocked={command && canContinue ? () => regenerate(command) : undefined} />;
}

export function ApiResult({ call: { id: callId, args }, result }: ToolResultProps): ReactNode {
  const { t } = useTranslation("writes");
  const me = useMe();
  const { failure } = use(CallContext);
  const [changeId, resultId, service] = [result.change_id, result.result_id, args.service].map(idIn);
  const planId = idIn(result.plan_id);
  if (planId) return <PlanOutcome planId={planId} />;
  if (changeId) return <Written changeId={changeId} />;
  if (result.status === "blocked") {
    const reason = String(result.reason);
    if (failure?.reason === "writes_locked") return <TeamLock callId={callId} />;
    const settings = isAdmin(me) && service && (
      <Link href={`/services/${service.toLowerCase()}`} className={LINK_BUTTON}>
        {t("openService")}
      </Link>
    );
    return (
      <Notice action={settings}>
        <ErrorText text={t("blocked")} detail={reason} isDetailNeeded />
      </Notice>
    );
  }
  if (result.status !== "success") return <ToolOutput result={result} />;
  return (
    <>
      <Caveats result={result} />
      {resultId && result.row_count ? (
        <ListReply resultId={resultId} result={result} />
      ) : (
        <Reply data={result.data} />
      )}
    </>
  );
}
