import { SearchX } from "lucide-react";
import { type ReactNode, useEffect, useLayoutEffect } from "react";
import { useTranslation } from "react-i18next";
import { goTo } from "../lib/navigation.ts";
import { showThread } from "../lib/saved-state.ts";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { PageHeader } from "../ui/page.tsx";
import { Slot } from "../ui/slot.tsx";
import { EmptyState, ErrorState, Loading } from "../ui/states.tsx";
import { Composer } from "./composer.tsx";
import { MessageList } from "./message-list.tsx";
import { catchUp, openConversation, useConversation } from "./open-conversation.ts";
import { RemovedAgent } from "./removed-agent.tsx";
import { Refusal } from "./run-failure.tsx";
import { Readers, ShareButton, SharedNotice } from "./sharing.tsx";
import { useCanContinue, useSharers } from "./threads/ownership.ts";
import { useThreadItem } from "./threads/thread-queries.ts";
import { Welcome } from "./welcome.tsx";
import { WithdrawDialog } from "./withdraw-dialog.tsx";

function ChatBody({ threadId }: { threadId: string | null }): ReactNode {
  const { t } = useTranslation(["chat", "common"]);
  const phase = useConversation((conversation) => conversation.phase);
  const linkError = useConversation((conversation) => conversation.linkError);
  const isEmpty = useConversation(({ main }) => main.messages.length === 0);
  if (phase === "loading") return <Loading />;
  if (phase === "missing") {
    return (
      <EmptyState icon={SearchX} title={t("missing")} text={t("missingText")}>
        <Button onClick={() => goTo("/")}>{t("common:newChat")}</Button>
      </EmptyState>
    );
  }
  if (!isEmpty) return <MessageList />;
  return linkError && threadId ? (
    <ErrorState error={linkError} onRetry={() => catchUp(threadId)} />
  ) : (
    <Welcome />
  );
}

function ChatFoot({ threadId }: { threadId: string | null }): ReactNode {
  const { t } = useTranslation("chat");
  const canContinue = useCanContinue();
  const sharerId = useSharers((sharers) => sharers[threadId ?? ""]);
  if (threadId && sharerId) return <SharedNotice threadId={threadId} sharerId={sharerId} />;
  return canContinue ? <Composer threadId={threadId} /> : <Notice>{t("readOnly")}</Notice>;
}

export function ChatPage({ threadId }: { threadId: string | null }): ReactNode {
  const { t } = useTranslation(["chat", "common"]);
  const thread = useThreadItem(threadId);
  const canWrite = useCanContinue();
  const isMissing = useConversation(({ phase }) => phase === "missing");
  const hasMessages = useConversation(({ main }) => main.messages.length > 0);
  useLayoutEffect(() => openConversation(threadId), [threadId]);
  useLayoutEffect(() => () => showThread(null), []);

  // Another tab or the CLI may have moved the thread on.
  const updatedAt = thread?.updatedAt;
  useEffect(() => {
    if (threadId && updatedAt && useConversation.getState().phase === "idle") void catchUp(threadId);
  }, [threadId, updatedAt]);

  return (
    <div className="flex min-h-0 flex-1">
      <div className="flex min-w-0 flex-1 flex-col max-lg:not-last:hidden lg:not-last:min-w-88">
        <PageHeader
          title={thread?.title || t("common:newChat")}
          actions={
            <>
              {thread && canWrite && hasMessages && <ShareButton thread={thread} />}
              {!isMissing && <Slot name="chatHeader" props={{}} />}
            </>
          }
        />
        <ChatBody threadId={threadId} />
        {!isMissing && (
          <div className="mx-auto w-full max-w-3xl px-3 pb-3 md:px-4 md:pb-5">
            <WithdrawDialog />
            <Refusal />
            <RemovedAgent />
            <ChatFoot threadId={threadId} />
            {canWrite && (thread || !threadId) && <Readers isShared={thread?.shared ?? false} />}
          </div>
        )}
      </div>
      <Slot name="besideChat" props={{ threadId }} />
    </div>
  );
}
