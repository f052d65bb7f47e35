import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { ActionRequest, Decision } from "../../../src/api/approvals.ts";
import { parseObject, prettyJson } from "../lib/json.ts";
import { Button } from "../ui/button.tsx";
import { Field } from "../ui/fields.tsx";
import { ToolArguments } from "./tool-details.tsx";

const REASON_CHARS = 4000;

const focus = (box: HTMLElement | null): void => box?.focus();

interface ApprovalRequestProps {
  request: ActionRequest;
  decision: Decision | undefined;
  /** With nothing, takes the decision back. */
  onDecide(decision: Decision | undefined): void;
}

export function ApprovalRequest({ request, decision, onDecide }: ApprovalRequestProps): ReactNode {
  const { t } = useTranslation(["approvals", "common"]);
  const { name, args, description, effect } = request;
  const [form, setForm] = useState<"edit" | "reject">();
  const [argsText, setArgsText] = useState(() => prettyJson(args));
  const [reason, setReason] = useState("");
  const editedArgs = parseObject(argsText);
  const cancel = <Button onClick={() => setForm(undefined)}>{t("common:cancel")}</Button>;

  function controls(): ReactNode {
    if (decision) {
      return (
        <div className="flex items-center gap-2">
          <span className="font-medium">{t(`decided_${decision.type}`)}</span>
          <Button variant="ghost" onClick={() => onDecide(undefined)}>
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
            rows={5}
            value={argsText}
            onChange={(event) => setArgsText(event.target.value)}
            className="field font-mono"
          />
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
              {t("approveEdited")}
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
            onChange={(event) => setReason(event.target.value)}
          />
          <div className="flex gap-2">
            <Button
              variant="danger"
              onClick={() => onDecide({ type: "reject", message: reason.trim() || undefined })}
            >
              {t("reject")}
            </Button>
            {cancel}
          </div>
        </>
      );
    }
    return (
      <div className="flex gap-2">
        <Button variant="primary" onClick={() => onDecide({ type: "approve" })}>
          {t("approve")}
        </Button>
        <Button onClick={() => setForm("edit")}>{t("edit")}</Button>
        <Button onClick={() => setForm("reject")}>{t("reject")}</Button>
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
      {(form !== "edit" || decision) && (
        <ToolArguments args={(decision?.type === "edit" && editedArgs) || args} />
      )}
      {controls()}
    </div>
  );
}
