import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Proposal } from "../../../../src/shared/approvals.ts";
import { dotted, formatDate } from "../../lib/format.ts";
import type { PlanChoice } from "../../lib/module.ts";
import { Slot } from "../../ui/slot.tsx";
import { DiffTable } from "./diff-table.tsx";
import { UndoOutlook, Warnings, WriteHeading } from "./write-parts.tsx";

export const hasExpired = ({ expires_at }: Proposal): boolean => Date.parse(expires_at) <= Date.now();

interface ProposalViewProps {
  proposal: Proposal;
  /** Used only for a plan. */
  choice: PlanChoice;
}

/** What a dry run found out about a write, or about a plan of them. */
export function ProposalView({ proposal, choice }: ProposalViewProps): ReactNode {
  const { t } = useTranslation("approvals");
  const { id, service, summary, target, diff, unchecked, undoes, plan, expires_at } = proposal;
  const time = formatDate(expires_at, { dateStyle: "medium", timeStyle: "short" });
  const expiry = t(hasExpired(proposal) ? "expired" : "expires", { time });
  const isUndo = undoes !== undefined;
  const warnings = <Warnings title={t(plan ? "planNotes" : "unchecked")} items={unchecked} />;
  if (plan) {
    const facts = dotted(t("planOf", { count: plan.writes }), service, expiry);
    return (
      <>
        <WriteHeading as="h3" title={summary} isUndo={isUndo} facts={facts} />
        <Slot name="planReview" props={{ planId: id, summary: plan, warnings, choice }} />
      </>
    );
  }
  return (
    <>
      <WriteHeading
        as="h3"
        title={target}
        request={proposal}
        isUndo={isUndo}
        facts={dotted(service, summary, expiry)}
      />
      <DiffTable diff={diff} />
      {warnings}
      <UndoOutlook can_undo={proposal.can_undo} undo_note={proposal.undo_note} />
    </>
  );
}
