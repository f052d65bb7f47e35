import { ArrowDown } from "lucide-react";
import { Fragment, memo, type ReactNode, useEffect } from "react";
import { useTranslation } from "react-i18next";
import { cutOf } from "../../../src/shared/cut-answers.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { ErrorNotice } from "../ui/errors.tsx";
import { Notice } from "../ui/notice.tsx";
import { ScrollArea } from "../ui/scroll-area.tsx";
import { Slot } from "../ui/slot.tsx";
import { AnswerCost } from "./answer-cost.tsx";
import { PendingApproval } from "./approvals/pending-approval.tsx";
import { useForks } from "./history.ts";
import { catchUp, useConversation } from "./open-conversation.ts";
import { retry } from "./run-actions.ts";
import { FailedRun } from "./run-failure.tsx";
import { SummaryMarker } from "./summary.tsx";
import { useCanContinue } from "./threads/ownership.ts";
import { TurnView } from "./turn-view.tsx";
import { type Turn, turnAfterSummary, turnsOf } from "./turns.ts";
import { useStickToBottom } from "./use-stick-to-bottom.ts";

/** Only the last turn changes with each token, and a long thread must not be drawn again for it. */
const SteadyTurn = memo(TurnView, (before, after) => {
  const ending = ({ steps }: Turn): unknown => steps.at(-1)?.message;
  const isSame = ending(before.turn) === ending(after.turn) && before.forks === after.forks;
  return isSame && !before.isLast && !after.isLast;
});

/** What follows the last turn: an approval card, a failure, a spinner, or the modules' `afterAnswer` slot. */
function AfterLastTurn({ lastTurn }: { lastTurn: Turn | undefined }): ReactNode {
  const { t } = useTranslation(["chat", "common", "summary"]);
  const { threadId, phase, main, interrupt, failure, stoppedRunId, linkError } = useConversation();
  const canWrite = useCanContinue();
  const retryButton = canWrite && <Button onClick={retry}>{t("common:retry")}</Button>;

  if (linkError && threadId) {
    return (
      <ErrorNotice
        error={linkError}
        action={<Button onClick={() => catchUp(threadId)}>{t("reconnect")}</Button>}
      />
    );
  }
  if (interrupt)
    return (
      <PendingApproval key={interrupt.id} interrupt={interrupt} disabled={!canWrite || phase !== "idle"} />
    );
  if (phase === "running" && main.isSummarising)
    return (
      <p role="status" className="text-muted motion-safe:animate-pulse">
        {t("summary:working")}
      </p>
    );
  if (phase === "running")
    return <div aria-hidden className="m-1 size-2.5 rounded-full bg-accent motion-safe:animate-pulse" />;
  if (failure) return <FailedRun message={failure} retryButton={retryButton} />;
  // A stopped answer has its own notice.
  if (cutOf(main.messages.at(-1)) === "stopped") return null;
  const isUnanswered = lastTurn?.steps.length === 0;
  if (!stoppedRunId && !isUnanswered) return canWrite && lastTurn && <Slot name="afterAnswer" props={{}} />;
  return (
    <Notice action={retryButton}>
      {t(stoppedRunId ? "stopped" : "unanswered")}
      {stoppedRunId && isUnanswered && <AnswerCost runIds={[stoppedRunId]} />}
    </Notice>
  );
}

export function MessageList(): ReactNode {
  const { t } = useTranslation(["chat", "summary"]);
  const transcript = useConversation(({ main }) => main);
  const turns = turnsOf(transcript);
  const { summary } = transcript;
  const markedTurn = turnAfterSummary(transcript, turns);
  const forks = useForks();
  const isRunning = useConversation(({ phase }) => phase === "running");
  const isPaused = useConversation(({ interrupt }) => interrupt !== undefined);
  const { scroller, isAtBottom, jumpToBottom } = useStickToBottom();
  useEffect(() => {
    if (isRunning) jumpToBottom();
  }, [isRunning, jumpToBottom]);

  return (
    <div className="relative flex min-h-0 flex-1 flex-col">
      <ScrollArea ref={scroller} className="flex-1">
        <div className="mx-auto flex max-w-3xl flex-col gap-4 px-4 py-6">
          {turns.map((turn) => (
            <Fragment key={turn.id}>
              {summary && turn.id === markedTurn && <SummaryMarker summary={summary} />}
              <SteadyTurn turn={turn} forks={forks} isLast={turn === turns.at(-1)} />
            </Fragment>
          ))}
          {/* The marker may be far above what the reader sees. */}
          {markedTurn && summary?.status === "failed" && <Notice>{t("summary:failedNotice")}</Notice>}
          <AfterLastTurn lastTurn={turns.at(-1)} />
        </div>
      </ScrollArea>
      <p aria-live="polite" className="sr-only">
        {t(isRunning ? "announceWorking" : isPaused ? "announcePaused" : "announceDone")}
      </p>
      {!isAtBottom && (
        <IconButton
          icon={ArrowDown}
          label={t("jumpToLatest")}
          variant="secondary"
          onClick={jumpToBottom}
          className="absolute bottom-3 left-1/2 -translate-x-1/2 shadow-md"
        />
      )}
    </div>
  );
}
