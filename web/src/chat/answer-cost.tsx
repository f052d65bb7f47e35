import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { UsageRecord } from "../../../src/shared/audit.ts";
import { api } from "../lib/api.ts";
import { dotted, formatCredits } from "../lib/format.ts";
import { useConversation } from "./open-conversation.ts";

const RECORDS_AT_A_TIME = 1000;

async function readUsage(thread_id: string, signal: AbortSignal): Promise<UsageRecord[]> {
  const records: UsageRecord[] = [];
  let cursor: string | undefined;
  do {
    const query = { thread_id, cursor, limit: RECORDS_AT_A_TIME };
    const page = await api.request("GET", "/usage", { query, signal });
    records.push(...page.items);
    cursor = page.next ?? undefined;
  } while (cursor);
  return records;
}

/** What a turn's model calls cost, sub-agents' included. A turn that paused for approval has several runs. */
export function AnswerCost({ runIds }: { runIds: (string | undefined)[] }): ReactNode {
  const { t } = useTranslation(["chat", "common"]);
  const threadId = useConversation((conversation) => conversation.threadId);
  const head = useConversation((conversation) => conversation.head);
  const { data = [] } = useQuery({
    // All the answers share one request, which is made again when the thread has moved on.
    queryKey: ["costs", threadId, head],
    queryFn: ({ signal }) => (threadId ? readUsage(threadId, signal) : []),
    enabled: head !== undefined,
    placeholderData: keepPreviousData,
  });
  const calls = data.filter(({ run_id }) => run_id && runIds.includes(run_id));
  if (calls.length === 0) return null;

  const sum = (field: "credits" | "input_tokens" | "output_tokens"): number =>
    calls.reduce((total, call) => total + call[field], 0);
  const cost = dotted(
    calls.some(({ byok }) => !byok) && t("common:credits", { amount: formatCredits(sum("credits")) }),
    calls.some(({ byok }) => byok) && t("ownKey"),
  );
  return (
    <span
      title={t("tokens", { input: sum("input_tokens"), output: sum("output_tokens") })}
      className="ml-3 text-muted text-xs tabular-nums"
    >
      {calls.some(({ estimated }) => estimated) ? t("estimated", { cost }) : cost}
    </span>
  );
}
