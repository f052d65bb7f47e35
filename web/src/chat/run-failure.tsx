import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { RequestError } from "../../../src/shared/client.ts";
import { useGet } from "../lib/queries.ts";
import { Button } from "../ui/button.tsx";
import { ErrorNotice } from "../ui/errors.tsx";
import { useConversation } from "./open-conversation.ts";

/** A run that the server would not start for lack of credits or of a model. */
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
      <ErrorNotice error={refusal.error} action={retryButton} />
    </div>
  );
}

/** A run that failed midway. The thread's state has only the message, so the code is read from the run. */
export function FailedRun({ message, retryButton }: { message: string; retryButton: ReactNode }): ReactNode {
  const threadId = useConversation((conversation) => conversation.threadId);
  const isRefused = useConversation(({ refusal }) => refusal !== undefined);
  const runs = useGet("/threads/{thread_id}/runs", {
    params: { thread_id: threadId ?? "" },
    query: { limit: 1 },
  });
  const failure = runs.data?.[0]?.error;
  // The cache may still hold an earlier run.
  if (isRefused || (runs.isFetching && failure?.message !== message)) return null;
  return <ErrorNotice error={new RequestError(500, failure ?? { message })} action={retryButton} />;
}
