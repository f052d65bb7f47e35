import { useMutation } from "@tanstack/react-query";
import { Undo2 } from "lucide-react";
import { createContext, type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import type { UndoProposal } from "../../../../src/modules/services/contract/changes.ts";
import type { WaitingUndo } from "../../../../src/modules/services/contract/plans.ts";
import type { Approval } from "../../../../src/shared/approvals.ts";
import { refreshWrites, useApprovals, WATCHING_MS } from "../../chat/approvals/queries.ts";
import { Review } from "../../chat/approvals/review.tsx";
import { type Verdict, Verdicts } from "../../chat/approvals/verdicts.tsx";
import { useCanWrite } from "../../lib/me.ts";
import { usePersonName } from "../../lib/people.ts";
import { Button } from "../../ui/button.tsx";
import { ErrorNotice, ErrorText } from "../../ui/errors.tsx";
import { Notice } from "../../ui/notice.tsx";
import { LockedNotice } from "./unlock.tsx";

/** True around the result of an undo, where that is drawn under what it takes back. */
export const InUndoContext = createContext(false);

/** A plan's review grows as it loads, so the element is kept in view until the reader first uses it. */
function bringIntoView(element: HTMLElement | null): (() => void) | undefined {
  if (!element) return undefined;
  element.focus({ preventScroll: true });
  const observer = new ResizeObserver(() => element.scrollIntoView({ block: "nearest" }));
  const stop = (): void => observer.disconnect();
  observer.observe(element);
  element.addEventListener("click", stop);
  return stop;
}

interface UndoReviewProps {
  first: Approval;
  title: string;
  onEnd(verdicts?: Verdict[]): void;
}

/** Follows the proposal's thread, since another admin may decide it. */
function UndoReview({ first, title, onEnd }: UndoReviewProps): ReactNode {
  const listed = useApprovals(WATCHING_MS).data?.find(({ thread_id }) => thread_id === first.thread_id);
  const isListed = listed !== undefined;
  const [wasListed, setWasListed] = useState(false);
  const end = useEffectEvent(onEnd);
  useEffect(() => {
    if (isListed) setWasListed(true);
    else if (wasListed) end();
  }, [isListed, wasListed]);
  const approval = listed ?? first;
  return (
    <div ref={bringIntoView} tabIndex={-1} className="scroll-my-4 outline-none">
      <Review
        key={approval.id}
        approval={approval}
        title={title}
        onDecided={(verdicts) => verdicts.some(({ status }) => status === "waiting") || onEnd(verdicts)}
      />
    </div>
  );
}

interface WaitingNoticeProps {
  waiting: NonNullable<WaitingUndo>;
  onOpen(approval: Approval): void;
}

/** Only whoever asked for the undo, and admins, have its approval to open. */
function WaitingNotice({ waiting, onOpen }: WaitingNoticeProps): ReactNode {
  const { t } = useTranslation("writes");
  const nameOf = usePersonName();
  const approval = useApprovals(WATCHING_MS).data?.find(({ id }) => id === waiting.approval_id);
  return (
    <Notice action={approval && <Button onClick={() => onOpen(approval)}>{t("reviewUndo")}</Button>}>
      {t("undoWaits", { name: nameOf(waiting.requested_by) })}
    </Notice>
  );
}

interface UndoProps {
  kind: "change" | "plan";
  canUndo: boolean;
  isUndone: boolean;
  waiting: WaitingUndo;
  propose(): Promise<UndoProposal>;
  /** Go beside the button. */
  children?: ReactNode;
}

/** The Undo button, and then the undo to decide on in its place. */
export function Undo({ kind, canUndo, isUndone, waiting, propose, children }: UndoProps): ReactNode {
  const { t } = useTranslation("writes");
  const canWrite = useCanWrite();
  const [verdicts, setVerdicts] = useState<Verdict[]>([]);
  const [reviewed, setReviewed] = useState<Approval | null>(null);
  const proposal = useMutation({
    mutationFn: propose,
    onMutate: () => setVerdicts([]),
    onSuccess: ({ approval }) => setReviewed(approval),
    onSettled: refreshWrites,
  });
  const { reason, failure } = proposal.data ?? {};
  const isLocked = failure?.reason === "writes_locked";

  async function end(given?: Verdict[]): Promise<void> {
    if (given) setVerdicts(given);
    await refreshWrites();
    setReviewed(null);
  }

  if (reviewed && verdicts.length === 0)
    return <UndoReview first={reviewed} title={t(`undoTitle_${kind}`)} onEnd={end} />;
  // An undo that was itself undone has taken nothing back.
  const stillTrue = verdicts.filter(({ change_status }) => isUndone || change_status !== "applied");
  return (
    <>
      <InUndoContext value>
        <Verdicts verdicts={stillTrue} />
      </InUndoContext>
      {waiting && !reviewed && (
        <WaitingNotice
          waiting={waiting}
          onOpen={(approval) => {
            setVerdicts([]);
            setReviewed(approval);
          }}
        />
      )}
      {isLocked && <LockedNotice onUnlocked={proposal.mutate} />}
      {!isLocked && reason && !waiting && (
        <Notice isError>
          <ErrorText text={t(`undoRefused_${kind}`)} detail={reason} isDetailNeeded />
        </Notice>
      )}
      {proposal.error && <ErrorNotice error={proposal.error} />}
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2 empty:hidden">
        {canWrite && canUndo && !waiting && !reviewed && (
          <Button busy={proposal.isPending} onClick={() => proposal.mutate()}>
            <Undo2 />
            {t(`undo_${kind}`)}
          </Button>
        )}
        {children}
      </div>
    </>
  );
}
