import { clsx } from "clsx";
import { Ellipsis, Pencil, Trash, Users } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { type ReactNode, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useRoute } from "wouter";
import { useCanWrite } from "../../lib/me.ts";
import { threadPath } from "../../lib/navigation.ts";
import type { ThreadItem } from "../../lib/saved-state.ts";
import { Field } from "../../ui/fields.tsx";
import { FormDialog } from "../../ui/form-dialog.tsx";
import { deleteThread, renameThread } from "./thread-actions.ts";

const STATUS_DOTS = {
  busy: "bg-accent motion-safe:animate-pulse",
  interrupted: "bg-caution",
  error: "bg-danger",
};

interface ThreadRowProps {
  thread: ThreadItem;
  onOpen?(): void;
  /** It is a teammate's. */
  isReadOnly?: boolean;
}

export function ThreadRow({ thread, onOpen, isReadOnly }: ThreadRowProps): ReactNode {
  const { t } = useTranslation(["threads", "common"]);
  const { id, status } = thread;
  const title = thread.title || t("untitled");
  // A chat is named for its first message, which may be the match.
  const snippet = thread.snippet === title ? undefined : thread.snippet;
  const [isOpen] = useRoute(threadPath(id));
  const canWrite = useCanWrite() && !isReadOnly;
  const [dialog, setDialog] = useState<"rename" | "delete">();
  const menuButton = useRef<HTMLButtonElement>(null);
  const closeDialog = (): void => setDialog(undefined);

  return (
    <li className="group relative">
      <Link
        href={threadPath(id)}
        onClick={onOpen}
        aria-current={isOpen ? "page" : undefined}
        className={clsx("sidebar-row pr-9", snippet && "h-auto py-1.5")}
      >
        <span className="min-w-0 flex-1">
          <span className="block truncate">{title}</span>
          {snippet && (
            <span className="wrap-anywhere line-clamp-2 font-normal text-muted text-xs">{snippet}</span>
          )}
        </span>
        {thread.shared && !isReadOnly && (
          <Users role="img" aria-label={t("shared")} className="size-3.5 text-muted" />
        )}
        {status !== "idle" && (
          <span
            role="img"
            aria-label={t(`status_${status}`)}
            className={clsx("size-1.5 rounded-full", STATUS_DOTS[status])}
          />
        )}
      </Link>
      {canWrite && (
        <DropdownMenu.Root modal={false}>
          <DropdownMenu.Trigger
            ref={menuButton}
            aria-label={t("optionsFor", { title })}
            className="absolute top-1 right-1 rounded-md p-1.5 text-muted opacity-0 pointer-coarse:opacity-100 hover:text-ink focus-visible:opacity-100 group-hover:opacity-100 aria-expanded:opacity-100"
          >
            <Ellipsis />
          </DropdownMenu.Trigger>
          <DropdownMenu.Portal>
            <DropdownMenu.Content align="start" collisionPadding={8} className="popup min-w-36">
              <DropdownMenu.Item className="popup-item" onSelect={() => setDialog("rename")}>
                <Pencil />
                {t("rename")}
              </DropdownMenu.Item>
              <DropdownMenu.Item className="popup-item text-danger" onSelect={() => setDialog("delete")}>
                <Trash />
                {t("common:delete")}
              </DropdownMenu.Item>
            </DropdownMenu.Content>
          </DropdownMenu.Portal>
        </DropdownMenu.Root>
      )}
      {dialog === "rename" && (
        <FormDialog
          opener={menuButton}
          draftName={threadPath(id)}
          title={t("renameTitle")}
          description={t("renameText")}
          submitLabel={t("common:save")}
          onSubmit={(fields) => renameThread(id, fields.title?.trim() || title)}
          onClose={closeDialog}
        >
          <Field label={t("title")} name="title" defaultValue={title} maxLength={200} required />
        </FormDialog>
      )}
      {dialog === "delete" && (
        <FormDialog
          opener={menuButton}
          title={t("deleteTitle")}
          description={t("deleteText", { title })}
          submitLabel={t("common:delete")}
          isDestructive
          onSubmit={() => deleteThread(id)}
          onClose={closeDialog}
        />
      )}
    </li>
  );
}
