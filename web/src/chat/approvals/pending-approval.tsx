import { type ReactNode, useEffect } from "react";
import { useTranslation } from "react-i18next";
import type { Interrupt } from "../../../../src/shared/approvals.ts";
import { isAdmin, useMe } from "../../lib/me.ts";
import { catchUp, useConversation } from "../open-conversation.ts";
import { decide } from "../run-actions.ts";
import { ApprovalCard } from "./approval-card.tsx";
import { hasExpired } from "./proposal-view.tsx";
import { refreshWrites, useApprovals, WATCHING_MS } from "./queries.ts";

/** The card that the open thread waits on. A write may also be decided from the inbox, and then the chat goes on. */
export function PendingApproval({
  interrupt,
  disabled,
}: {
  interrupt: Interrupt;
  disabled: boolean;
}): ReactNode {
  const { t } = useTranslation("approvals");
  const me = useMe();
  const requests = interrupt.value.action_requests;
  const isInInbox = requests.some(({ proposal }) => proposal && !hasExpired(proposal));
  const { data, dataUpdatedAt } = useApprovals(isInInbox ? WATCHING_MS : undefined);
  const approval = data?.find(({ id }) => id === interrupt.id);

  // The sidebar's count changes when the card comes and when it goes.
  useEffect(() => {
    if (!isInInbox) return;
    void refreshWrites();
    return () => void refreshWrites();
  }, [isInInbox]);

  const missedAt = isInInbox && !approval && dataUpdatedAt;
  useEffect(() => {
    const { threadId, phase } = useConversation.getState();
    if (missedAt && threadId && phase === "idle") void catchUp(threadId);
  }, [missedAt]);

  return (
    <ApprovalCard
      title={t("title")}
      requests={requests}
      canApprove={approval?.can_approve ?? isAdmin(me)}
      disabled={disabled}
      onDecide={(decisions) => void decide(interrupt.id, decisions)}
    />
  );
}
