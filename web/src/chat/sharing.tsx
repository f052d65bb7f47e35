import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../lib/api.ts";
import { isAdmin, useCanWrite, useMe } from "../lib/me.ts";
import { BASE_PATH, goTo, threadPath } from "../lib/navigation.ts";
import { usePersonName } from "../lib/people.ts";
import type { ThreadItem } from "../lib/saved-state.ts";
import { showError } from "../lib/toasts.ts";
import { Button } from "../ui/button.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { DialogButton } from "../ui/form-dialog.tsx";
import { Notice } from "../ui/notice.tsx";
import { refreshThreads } from "./threads/thread-queries.ts";

export function ShareButton({ thread: { id, shared } }: { thread: ThreadItem }): ReactNode {
  const { t } = useTranslation("threads");
  const action = shared ? "unshare" : "share";

  async function toggle(): Promise<void> {
    await api.request(shared ? "DELETE" : "PUT", "/threads/{thread_id}/share", { params: { thread_id: id } });
    await refreshThreads();
  }

  return (
    <>
      {shared && <CopyButton text={location.origin + BASE_PATH + threadPath(id)} label={t("copyLink")} />}
      <DialogButton
        variant="ghost"
        label={t(shared ? "shared" : "share")}
        title={t(`${action}Title`)}
        description={t(`${action}Text`)}
        submitLabel={t(action)}
        onSubmit={toggle}
      />
    </>
  );
}

export function Readers({ isShared }: { isShared: boolean }): ReactNode {
  const { t } = useTranslation("threads");
  return (
    <p className="px-2 pt-1.5 text-center text-muted text-xs">
      {t(isShared ? "readers_shared" : "readers_unshared")}
    </p>
  );
}

async function copyThread(threadId: string): Promise<void> {
  const { thread_id } = await api.request("POST", "/threads/{thread_id}/copy", {
    params: { thread_id: threadId },
  });
  await refreshThreads();
  goTo(threadPath(thread_id));
}

async function unshareTeammates(threadId: string): Promise<void> {
  await api.request("DELETE", "/threads/{thread_id}/share", { params: { thread_id: threadId } });
  goTo("/", { replace: true });
  await refreshThreads();
}

/** Shown in place of the message box in a teammate's thread. */
export function SharedNotice({ threadId, sharerId }: { threadId: string; sharerId: string }): ReactNode {
  const { t } = useTranslation("threads");
  const name = usePersonName()(sharerId);
  const copy = useMutation({ mutationFn: copyThread, onError: showError });
  const mayUnshare = isAdmin(useMe());
  const action = useCanWrite() && (
    <>
      {mayUnshare && (
        <DialogButton
          label={t("unshare")}
          title={t("unshareTitle")}
          description={t("unshareText")}
          submitLabel={t("unshare")}
          onSubmit={() => unshareTeammates(threadId)}
        />
      )}
      <Button variant="primary" busy={copy.isPending} onClick={() => copy.mutate(threadId)}>
        {t("copyToContinue")}
      </Button>
    </>
  );
  return <Notice action={action}>{t("sharedBy", { name })}</Notice>;
}
