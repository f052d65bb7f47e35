import { Pencil } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Message } from "../../../src/shared/messages.ts";
import { useDraft } from "../lib/drafts.ts";
import { catchFocus } from "../lib/focus.ts";
import { isCancelKey, isSubmitKey } from "../lib/keys.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { FileLink } from "./files/file-link.tsx";
import { HiddenSecrets } from "./hidden-secrets.tsx";
import { QuestionText } from "./question-text.tsx";
import { sendMessage } from "./run-actions.ts";
import { filesIn, plainText } from "./turns.ts";

function focusAtEnd(box: HTMLTextAreaElement | null): void {
  box?.focus();
  box?.setSelectionRange(box.value.length, box.value.length);
}

interface QuestionProps {
  message: Message;
  canEdit: boolean;
  versions: ReactNode;
}

export function Question({ message, canEdit, versions }: QuestionProps): ReactNode {
  const { t } = useTranslation(["chat", "common", "attachments"]);
  const text = plainText(message.content);
  const files = filesIn(message.content);
  const [draft, setDraft] = useDraft<string>(`edit/${message.id}`);
  const [edited, setEdited] = useState(draft);
  const [wasCancelled, setCancelled] = useState(false);
  const canSend = canEdit && Boolean(edited?.trim());

  function send(): void {
    if (!edited || !canSend) return;
    setDraft(undefined);
    void sendMessage(edited.trim(), files, message.id);
  }

  function type(typed: string): void {
    setEdited(typed);
    setDraft(typed);
  }

  function close(): void {
    setEdited(undefined);
    setCancelled(true);
  }

  function cancel(): void {
    setDraft(undefined);
    close();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isCancelKey(event)) close();
    if (!isSubmitKey(event)) return;
    event.preventDefault();
    send();
  }

  if (edited !== undefined) {
    return (
      <div className="mb-4 grid gap-2 rounded-2xl border border-accent/60 bg-raised p-3">
        <textarea
          ref={focusAtEnd}
          aria-label={t("editMessage")}
          value={edited}
          onChange={(event) => type(event.target.value)}
          onKeyDown={onKeyDown}
          className="field-sizing-content max-h-72 min-h-12 w-full min-w-0 resize-none px-1 text-base outline-none md:text-[15px]"
        />
        <div className="flex items-center gap-2">
          <p className="flex-1 px-1 text-muted text-xs">{t("editHint")}</p>
          <Button onClick={cancel}>{t("common:cancel")}</Button>
          <Button variant="primary" disabled={!canSend} onClick={send}>
            {t("resend")}
          </Button>
        </div>
      </div>
    );
  }
  return (
    <article aria-label={t("yourMessage")} className="group flex flex-col items-end gap-0.5">
      {files.length > 0 && (
        <div className="mb-1 flex max-w-[85%] flex-wrap justify-end gap-1.5">
          {files.map(({ file_id, name }) => (
            <FileLink key={file_id} id={file_id} name={name ?? t("attachments:unnamed")} />
          ))}
        </div>
      )}
      <QuestionText text={text} />
      <HiddenSecrets text={text} />
      <div className="flex">
        <div className="flex opacity-0 pointer-coarse:opacity-100 focus-within:opacity-100 group-hover:opacity-100">
          <CopyButton text={text} />
          {canEdit && (
            <IconButton
              ref={wasCancelled ? catchFocus : undefined}
              onBlur={() => setCancelled(false)}
              icon={Pencil}
              label={t("editMessage")}
              onClick={() => setEdited(draft ?? text)}
            />
          )}
        </div>
        {versions}
      </div>
    </article>
  );
}
