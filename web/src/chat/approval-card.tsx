import { Shield } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Decision, Interrupt } from "../../../src/api/approvals.ts";
import { Button } from "../ui/button.tsx";
import { ApprovalRequest } from "./approval-request.tsx";
import { decide } from "./run-actions.ts";

/** The server takes a step's decisions together, so they are sent once each request has one. */
export function ApprovalCard({
  interrupt,
  disabled,
}: {
  interrupt: Interrupt;
  disabled: boolean;
}): ReactNode {
  const { t } = useTranslation("approvals");
  const requests = interrupt.value.action_requests;
  const [made, setMade] = useState<Record<string, Decision | undefined>>({});

  function record(changes: typeof made): void {
    const all = { ...made, ...changes };
    const decisions = requests.flatMap(({ tool_call_id }) => {
      const decision = all[tool_call_id];
      return decision ? [{ ...decision, tool_call_id }] : [];
    });
    const isComplete = decisions.length === requests.length;
    // If the server refuses them, each request is open again with whatever was typed into it.
    setMade(isComplete ? {} : all);
    if (isComplete) void decide(interrupt.id, decisions);
  }

  const undecided = requests.filter(({ tool_call_id }) => !made[tool_call_id]);
  const approveRest = (): void =>
    record(Object.fromEntries(undecided.map(({ tool_call_id }) => [tool_call_id, { type: "approve" }])));

  return (
    <section
      aria-label={t("title")}
      className="overflow-hidden rounded-2xl border border-caution/40 bg-raised shadow-xs"
    >
      <fieldset disabled={disabled} className="min-w-0 divide-y">
        <div className="flex min-h-11 items-center gap-2 bg-caution/8 px-4 py-1.5">
          <Shield className="text-caution" />
          <h2 className="flex-1 font-semibold">{t("title")}</h2>
          {undecided.length > 1 && (
            <Button onClick={approveRest}>{t("approveAll", { total: undecided.length })}</Button>
          )}
        </div>
        {requests.map((request) => (
          <ApprovalRequest
            key={request.tool_call_id}
            request={request}
            decision={made[request.tool_call_id]}
            onDecide={(decision) => record({ [request.tool_call_id]: decision })}
          />
        ))}
      </fieldset>
    </section>
  );
}
