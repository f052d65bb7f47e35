import { useMutation } from "@tanstack/react-query";
import { Undo2 } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Change } from "../../../../src/modules/services/contract/services.ts";
import type { Approval } from "../../../../src/shared/approvals.ts";
import { refreshWrites, useApprovals, WATCHING_MS } from "../../chat/approvals/queries.ts";
import { Review, type Verdict, Verdicts } from "../../chat/approvals/review.tsx";
import { api } from "../../lib/api.ts";
import { useCanWrite } from "../../lib/me.ts";
import { Button } from "../../ui/button.tsx";
import { ErrorNotice, ErrorText } from "../../ui/errors.tsx";
import { Notice } from "../../ui/notice.tsx";
import { LockedNotice } from "./unlock.tsx";

const bringIntoView = (element: HTMLElement | null): void => {
  element?.focus({ preventScroll: true });
  element?.scrollIntoView({ block: "nearest" });
};

/** Follows the proposal's thread, since an edit makes a new approval and another admin may decide either. */
function WaitingUndo({ first, onEnd }: { first: Approval; onEnd(verdicts?: Verdict[]): void }): ReactNode {
  const { t } = useTranslation("writes");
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
        title={t("undoTitle")}
        onDecided={(verdicts) => verdicts.some(({ status }) => status === "waiting") || onEnd(verdicts)}
      />
    </div>
  );
}

/** The Undo button, and then the inverse request to decide on in its place. `children` go beside the button. */
export function Undo({ change, children }: { change: Change; children?: ReactNode }): ReactNode {
  const { t } = useTranslation("writes");
  const canUndo = useCanWrite() && change.can_undo && !change.undone_by;
  const [verdicts, setVerdicts] = useState<Verdict[]>([]);
  const propose = useMutation({
    mutationFn: () =>
      api.request("POST", "/changes/{change_id}/undo", { params: { change_id: change.id }, body: {} }),
    onMutate: () => setVerdicts([]),
    onSettled: refreshWrites,
  });
  const { approval, reason, failure } = propose.data ?? {};
  const isLocked = failure?.reason === "writes_locked";

  function end(given?: Verdict[]): void {
    if (given) setVerdicts(given);
    propose.reset();
    void refreshWrites();
  }

  if (approval) return <WaitingUndo first={approval} onEnd={end} />;
  return (
    <>
      <Verdicts verdicts={verdicts} />
      {isLocked && <LockedNotice onUnlocked={propose.mutate} />}
      {!isLocked && reason && (
        <Notice isError>
          <ErrorText text={t("undoRefused")} detail={reason} isDetailNeeded />
        </Notice>
      )}
      {propose.error && <ErrorNotice error={propose.error} />}
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2 empty:hidden">
        {canUndo && (
          <Button busy={propose.isPending} onClick={() => propose.mutate()}>
            <Undo2 />
            {t("undo")}
          </Button>
        )}
        {change.status === "applied" && !change.can_undo && !change.undone_by && (
          <span className="text-muted">{t("noInverse")}</span>
        )}
        {children}
      </div>
    </>
  );
}
