import { type KeyboardEvent, type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { ActionRequest, Decision, Proposal } from "../../../../src/shared/approvals.ts";
import { useDraft } from "../../lib/drafts.ts";
import { catchFocus } from "../../lib/focus.ts";
import { parseObject, prettyJson } from "../../lib/json.ts";
import { isCancelKey, isSubmitKey } from "../../lib/keys.ts";
import { Button } from "../../ui/button.tsx";
import { Disclosure } from "../../ui/disclosure.tsx";
import { Field } from "../../ui/fields.tsx";
import { ToolArguments } from "../tool-details.tsx";
import { ProposalView } from "./proposal-view.tsx";
import { Warnings } from "./write-parts.tsx";

const REASON_CHARS = 4000;
const SHORT_ARGUMENTS_CHARS = 600;
const NONE: number[] = [];

const focus = (box: HTMLElement | null): void => box?.focus();

/** Whether the diff may not show all that the request does. Long arguments are no help beside a diff of them. */
function needsArguments({ plan, diff, unchecked }: Proposal, argsText: string): boolean {
  if (plan) return false;
  if (diff.length === 0) return true;
  return unchecked.length > 0 && argsText.length <= SHORT_ARGUMENTS_CHARS && !diff.some(({ patch }) => patch);
}

interface ApprovalRequestProps {
  request: ActionRequest;
  canApprove: boolean;
  decision: Decision | undefined;
  /** With nothing, takes the decision back. */
  onDecide(decision: Decision | undefined): void;
}

export function ApprovalRequest({
  request,
  canApprove,
  decision,
  onDecide,
}: ApprovalRequestProps): ReactNode {
  const { t } = useTranslation(["approvals", "common"]);
  const { name, args, description, effect, proposal } = request;
  const [form, setForm] = useState<"edit" | "reject">();
  // The draft records the arguments that it was typed for, so that it is ignored once an edit has changed them.
  const [typed, setTyped] = useDraft<{ of: string; argsText: string; reason: string }>(
    `approval/${request.tool_call_id}`,
  );
  const of = prettyJson(args);
  const { argsText, reason } = typed?.of === of ? typed : { argsText: of, reason: "" };
  const editedArgs = parseObject(argsText);
  const isPlan = proposal?.plan !== undefined;
  const [leaveOut = NONE, setLeaveOut] = useDraft<number[]>(`approval/leave-out/${proposal?.id}`);
  const [sending, setSending] = useState<number>();
  // An edited plan is always reviewed again.
  const editSends = canApprove && !isPlan;
  const approve = (): void =>
    onDecide({ type: "approve", leave_out: leaveOut.length > 0 ? leaveOut : undefined });
  const [cancelled, setCancelled] = useState<typeof form>();
  const reject = (): void => onDecide({ type: "reject", message: reason.trim() || undefined });
  const cancel = <Button onClick={closeForm}>{t("common:cancel")}</Button>;

  function closeForm(): void {
    setCancelled(form);
    setForm(undefined);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isCancelKey(event)) closeForm();
    if (form !== "reject" || !isSubmitKey(event)) return;
    // Otherwise this same key press would click the button that gets the focus next.
    event.preventDefault();
    reject();
  }

  const opener = (kind: "edit" | "reject"): ReactNode => (
    <Button ref={cancelled === kind ? catchFocus : undefined} onClick={() => setForm(kind)}>
      {t(kind)}
    </Button>
  );

  function controls(): ReactNode {
    if (decision) {
      return (
        <div key="decided" className="flex items-center gap-2">
          <span className="font-medium">
            {t(decision.type === "edit" && !editSends ? "edited" : `decided_${decision.type}`)}
          </span>
          <Button ref={catchFocus} variant="ghost" onClick={() => onDecide(undefined)}>
            {t("change")}
          </Button>
        </div>
      );
    }
    if (form === "edit") {
      return (
        <>
          <textarea
            ref={focus}
            aria-label={t("arguments")}
            aria-invalid={!editedArgs}
            spellCheck={false}
            rows={proposal ? 9 : 5}
            value={argsText}
            onChange={(event) => setTyped({ of, argsText: event.target.value, reason })}
            onKeyDown={onKeyDown}
            className="field font-mono"
          />
          {proposal && <p className="text-muted text-xs">{t(editSends ? "editSends" : "editWaits")}</p>}
          {!editedArgs && (
            <p role="alert" className="text-danger">
              {t("notAnObject")}
            </p>
          )}
          <div className="flex gap-2">
            <Button
              variant="primary"
              disabled={!editedArgs}
              onClick={() =>
                editedArgs && onDecide({ type: "edit", edited_action: { name, args: editedArgs } })
              }
            >
              {t(editSends ? "approveEdited" : "proposeEdited")}
            </Button>
            {cancel}
          </div>
        </>
      );
    }
    if (form === "reject") {
      return (
        <>
          <Field
            label={t("reason")}
            hint={t("reasonHint")}
            autoFocus
            maxLength={REASON_CHARS}
            value={reason}
            onChange={(event) => setTyped({ of, argsText, reason: event.target.value })}
            onKeyDown={onKeyDown}
          />
          <div className="flex gap-2">
            <Button variant="danger" onClick={reject}>
              {t("reject")}
            </Button>
            {cancel}
          </div>
        </>
      );
    }
    return (
      <div className="flex flex-wrap gap-2">
        {canApprove && (
          <Button variant="primary" disabled={isPlan && !sending} onClick={approve}>
            {sending === undefined ? t("approve") : t("approvePlan", { count: sending })}
          </Button>
        )}
        {!proposal?.undoes && opener("edit")}
        {opener("reject")}
      </div>
    );
  }

  const isEdited = decision?.type === "edit";
  const shownArgs = (form !== "edit" || decision) && (
    <ToolArguments args={(isEdited && editedArgs) || args} />
  );
  const notes = (
    <Warnings
      title={t("teamNotes")}
      items={request.notes?.map(({ title, text, is_part }) =>
        t(is_part ? "teamNotePart" : "teamNote", { title, text }),
      )}
    />
  );
  if (proposal) {
    const onLeaveOut = canApprove && !decision ? setLeaveOut : undefined;
    return (
      <div className="flex flex-col gap-3 p-4">
        <ProposalView proposal={proposal} choice={{ leaveOut, onLeaveOut, onCount: setSending }} />
        {shownArgs && !proposal.undoes && (
          <Disclosure
            summary={t("exactRequest")}
            suggestOpen={isEdited || needsArguments(proposal, of)}
            summaryClassName="text-muted hover:text-ink"
          >
            {shownArgs}
          </Disclosure>
        )}
        {notes}
        {controls()}
      </div>
    );
  }
  return (
    <div className="flex flex-col gap-3 p-4">
      <div>
        <h3 className="flex items-center gap-2 font-medium font-mono">
          {name}
          <span className="rounded-full bg-wash px-2 py-0.5 font-sans text-muted text-xs">
            {t(`effect_${effect}`)}
          </span>
        </h3>
        <p className="wrap-anywhere mt-1 whitespace-pre-wrap">{description}</p>
      </div>
      {shownArgs}
      {notes}
      {controls()}
    </div>
  );
}
