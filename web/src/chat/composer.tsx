import { ArrowUp, Paperclip, ShieldCheck, Square } from "lucide-react";
import { type ClipboardEvent, type KeyboardEvent, type ReactNode, use, useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { catchFocus } from "../lib/focus.ts";
import { belongsToIme, isSubmitKey } from "../lib/keys.ts";
import { useMe } from "../lib/me.ts";
import { APPROVAL_MODES, useSavedState } from "../lib/saved-state.ts";
import { IconButton } from "../ui/button.tsx";
import { Dropdown } from "../ui/dropdown.tsx";
import { HasDrawerContext } from "../ui/page.tsx";
import { PickFiles } from "../ui/pick-files.tsx";
import { Slot } from "../ui/slot.tsx";
import { Attachments } from "./attachments.tsx";
import { keyOf, setDraft, takeDraft, useDraft } from "./drafts.ts";
import { startUpload, useUploads } from "./files/uploads.ts";
import { useConversation } from "./open-conversation.ts";
import { sendMessage, stop } from "./run-actions.ts";
import { AgentDropdown } from "./threads/agent-dropdown.tsx";
import { useCommandMenu } from "./use-command-menu.tsx";

/** On a phone, focus in the message box would cover the page with the keyboard. */
const isTouch = (): boolean => matchMedia("(pointer: coarse)").matches;

function ApprovalModeSwitch(): ReactNode {
  const { t } = useTranslation("approvals");
  return (
    <Dropdown
      label={t("mode")}
      icon={ShieldCheck}
      value={useSavedState(({ approval }) => approval)}
      onChange={(approval) => useSavedState.setState({ approval })}
      options={APPROVAL_MODES.map((value) => ({
        value,
        label: t(`mode_${value}`),
        description: t(`modeText_${value}`),
      }))}
      className="h-8 text-[13px] text-muted"
    />
  );
}

export function Composer({ threadId }: { threadId: string | null }): ReactNode {
  const { t } = useTranslation(["chat", "attachments"]);
  const { model } = useMe();
  const hasDrawer = use(HasDrawerContext);
  const phase = useConversation((conversation) => conversation.phase);
  const text = useDraft(threadId);
  const setText = (typed: string): void => setDraft(threadId, typed);
  const commands = useCommandMenu(text, setText);
  const box = useRef<HTMLTextAreaElement>(null);
  const place = keyOf(threadId);
  const uploads = useUploads(place);
  // A message never goes without a file that is still on its way, or that failed.
  const canSend =
    phase === "idle" && uploads.every(({ fileId }) => fileId) && (text.trim() !== "" || uploads.length > 0);

  // biome-ignore lint/correctness/useExhaustiveDependencies: opening another thread is the cue
  useEffect(() => {
    if (!isTouch()) box.current?.focus();
  }, [threadId]);

  // Whatever starts a run, such as Approve or Regenerate, goes away with the focus on it.
  useEffect(() => {
    if (phase === "running" && !isTouch()) catchFocus(box.current);
  }, [phase]);

  function send(): void {
    const draft = canSend && takeDraft(threadId);
    if (!draft) return;
    void sendMessage(draft.text, draft.files);
    box.current?.focus();
  }

  function attach(chosen: File[]): void {
    for (const file of chosen) startUpload(place, file);
  }

  function onPaste(event: ClipboardEvent): void {
    const { files: pasted, types } = event.clipboardData;
    // Cells copied from a spreadsheet come with a picture of themselves.
    if (pasted.length === 0 || (types.includes("text/plain") && types.includes("text/html"))) return;
    event.preventDefault();
    attach([...pasted]);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (belongsToIme(event)) return;
    if (commands.handleKey(event)) event.preventDefault();
    else if (isSubmitKey(event)) {
      event.preventDefault();
      send();
    }
  }

  return (
    <div className="relative rounded-2xl border bg-raised shadow-sm has-[textarea:focus]:border-accent/60">
      {commands.menu}
      {/* The sidebar shows the agent too, but on a narrow screen it is out of sight. */}
      {hasDrawer && (
        <AgentDropdown className="mx-2 mt-2 -mb-2 h-8 max-w-[calc(100%-1rem)] text-[13px] text-muted" />
      )}
      <Slot name="aboveMessageBox" props={{}} />
      <Attachments place={place} />
      <textarea
        ref={box}
        aria-label={t("message")}
        placeholder={t(model ? "placeholder" : "placeholderNoModel")}
        enterKeyHint="send"
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={onKeyDown}
        onPaste={onPaste}
        className="field-sizing-content block max-h-60 min-h-12 w-full resize-none px-4 pt-3.5 text-base outline-none md:text-[15px]"
        {...commands.boxProps}
      />
      <div className="flex items-center gap-1 p-2">
        <PickFiles dropLabel={t("attachments:dropToAttach")} onFiles={attach}>
          {(open) => <IconButton icon={Paperclip} label={t("attachments:attach")} onClick={open} />}
        </PickFiles>
        <ApprovalModeSwitch />
        <span className="min-w-0 flex-1 truncate px-2 text-right text-muted text-xs">
          {model?.model ?? t("noModel")}
        </span>
        {phase === "running" ? (
          <IconButton
            icon={Square}
            label={t("stop")}
            variant="primary"
            className="*:size-3 *:fill-current"
            onClick={stop}
          />
        ) : (
          <IconButton icon={ArrowUp} label={t("send")} variant="primary" disabled={!canSend} onClick={send} />
        )}
      </div>
    </div>
  );
}
