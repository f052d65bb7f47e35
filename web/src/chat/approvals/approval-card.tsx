import { Hourglass, Shield } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { ActionRequest, Decision } from "../../../../src/shared/approvals.ts";
import { isAdmin, useMe } from "../../lib/me.ts";
import { Button } from "../../ui/button.tsx";
import { ApprovalRequest } from "./approval-request.tsx";
import { hasExpired } from "./proposal-view.tsx";
import { Warnings } from "./write-parts.tsx";

interface ApprovalCardProps {
  title: string;
  requests: ActionRequest[];
  /** Whether this user may approve the writes to services among them. Anyone may edit or reject one. */
  canApprove: boolean;
  disabled: boolean;
  onDecide(decisions: Decision[]): void;
}

/** The server takes a step's decisions together, so they are sent once each request has one. */
export function ApprovalCard({
  title,
  requests,
  canApprove,
  disabled,
  onDecide,
}: ApprovalCardProps): ReactNode {
  const { t } = useTranslation("approvals");
  const me = useMe();
  const mayApprove = ({ proposal }: ActionRequest): boolean =>
    !proposal || (canApprove && !hasExpired(proposal));
  const waitsForAnother = !canApprove && requests.some(({ proposal }) => proposal && !hasExpired(proposal));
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
    if (isComplete) onDecide(decisions);
  }

  const omitted = requests.flatMap((request) => request.omitted ?? []);
  const undecided = requests.filter(({ tool_call_id }) => !made[tool_call_id]);
  const approveRest = (): void =>
    record(Object.fromEntries(undecided.map(({ tool_call_id }) => [tool_call_id, { type: "approve" }])));

  return (
    <section
      aria-label={title}
      className="overflow-hidden rounded-2xl border border-caution/40 bg-raised shadow-xs"
    >
      <fieldset disabled={disabled} className="min-w-0 divide-y">
        <div className="flex min-h-11 items-center gap-2 bg-caution/8 px-4 py-1.5">
          <Shield className="text-caution" />
          <h2 className="wrap-anywhere flex-1 font-semibold">{title}</h2>
          {undecided.length > 1 && undecided.every((each) => mayApprove(each) && !each.proposal?.plan) && (
            <Button onClick={approveRest}>{t("approveAll", { total: undecided.length })}</Button>
          )}
        </div>
        {omitted.length > 0 && (
          <div className="p-4">
            <Warnings title={t("omitted")} items={omitted} />
          </div>
        )}
        {requests.map((request) => (
          <ApprovalRequest
            key={request.tool_call_id}
            request={request}
            canApprove={mayApprove(request)}
            decision={made[request.tool_call_id]}
            onDecide={(decision) => record({ [request.tool_call_id]: decision })}
          />
        ))}
        {waitsForAnother && (
          <p role="status" className="flex gap-2 px-4 py-3">
            <Hourglass className="mt-0.5 text-caution" />
            {t(isAdmin(me) ? "waitsForSecond" : "waitsForAdmin")}
          </p>
        )}
      </fieldset>
    </section>
  );
}
