import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { isAdmin, useMe } from "../lib/me.ts";
import { useGet } from "../lib/queries.ts";
import { Button, LINK_BUTTON } from "../ui/button.tsx";
import { Slot } from "../ui/slot.tsx";
import { Notice } from "../ui/states.tsx";
import { useConversation } from "./open-conversation.ts";

interface CreditsNoticeProps {
  isCap: boolean;
  retryButton: ReactNode;
}

/** Says that the money has run out, and offers each way on that is open to this user. */
function CreditsNotice({ isCap, retryButton }: CreditsNoticeProps): ReactNode {
  const { t } = useTranslation("chat");
  const canFix = isAdmin(useMe());
  const actions = (
    <>
      {!isCap && <Slot name="addCredits" props={{}} />}
      {canFix && isCap && (
        <Link href="/settings/members" className={LINK_BUTTON}>
          {t("raiseCap")}
        </Link>
      )}
      {canFix && (
        <Link href="/settings/model" className={LINK_BUTTON}>
          {t("useOwnKey")}
        </Link>
      )}
      {retryButton}
    </>
  );
  return (
    <Notice isError action={actions}>
      {t(isCap ? "capReached" : "noCredits")}
    </Notice>
  );
}

/** A run that the server would not start for want of credits. */
export function Refusal(): ReactNode {
  const { t } = useTranslation();
  const refusal = useConversation((conversation) => conversation.refusal);
  const isIdle = useConversation(({ phase }) => phase === "idle");
  if (!refusal) return null;
  const retryButton = (
    <Button disabled={!isIdle} onClick={refusal.tryAgain}>
      {t("retry")}
    </Button>
  );
  return (
    <div className="mb-2">
      <CreditsNotice isCap={refusal.code === "cap_reached"} retryButton={retryButton} />
    </div>
  );
}

/** A run that failed midway. The thread's state has only the message, so the code is read from the run. */
export function FailedRun({ message, retryButton }: { message: string; retryButton: ReactNode }): ReactNode {
  const threadId = useConversation((conversation) => conversation.threadId);
  const isRefused = useConversation(({ refusal }) => refusal !== undefined);
  const code = useGet("/threads/{thread_id}/runs", {
    params: { thread_id: threadId ?? "" },
    query: { limit: 1 },
  }).data?.[0]?.error?.error;
  if (isRefused) return null;
  if (code === "insufficient_credits" || code === "cap_reached")
    return <CreditsNotice isCap={code === "cap_reached"} retryButton={retryButton} />;
  return (
    <Notice isError action={retryButton}>
      {message}
    </Notice>
  );
}
