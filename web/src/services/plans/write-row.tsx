import { clsx } from "clsx";
import { ChevronRight } from "lucide-react";
import { memo, type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { PlanWrite } from "../../../../src/modules/services/contract/plans.ts";
import { DiffTable } from "../../chat/approvals/diff-table.tsx";
import { RequestLine, UndoOutlook, Warnings } from "../../chat/approvals/write-parts.tsx";
import { dotted } from "../../lib/format.ts";
import { revealHidden, visibleJson } from "../../lib/json.ts";
import { Badge } from "../../ui/badge.tsx";
import { CodeBlock } from "../../ui/code-block.tsx";
import { Disclosure } from "../../ui/disclosure.tsx";
import { StatusBadge } from "../changes/status-badge.tsx";
import { ActionIcon, UndoBadge } from "./plan-groups.tsx";
import { ShortDiff } from "./short-diff.tsx";

/** On a phone the target and the change are one above the other. */
export const ROW =
  "grid grid-cols-[auto_minmax(0,1fr)] gap-x-2.5 gap-y-1 px-3 py-2 sm:grid-cols-[auto_minmax(0,2fr)_minmax(0,3fr)]";

function Details({ write }: { write: PlanWrite }): ReactNode {
  const { t } = useTranslation(["plans", "approvals"]);
  const { service, step, needs, deferred, status, body } = write;
  const isPending = status === "pending";
  return (
    <div className="flex flex-col gap-2.5 py-2">
      <RequestLine method={write.method} url={write.url} />
      <p className="text-muted">
        {dotted(
          service,
          t("step", { step }),
          needs.length > 0 && t("needs", { count: needs.length, numbers: needs.join(", ") }),
          isPending && deferred && t("deferredText"),
        )}
      </p>
      <DiffTable diff={write.diff} />
      <Warnings title={t("approvals:unchecked")} items={write.unchecked} />
      {(isPending || write.undo_note) && (
        <UndoOutlook can_undo={write.can_undo} undo_note={write.undo_note} />
      )}
      {body != null && (
        <Disclosure
          summary={t("approvals:exactRequest")}
          summaryClassName="-my-1.5 text-muted hover:text-ink"
        >
          <div className="mt-2">
            <CodeBlock code={visibleJson(body)} language="json" title={t("body")} wraps />
          </div>
        </Disclosure>
      )}
    </div>
  );
}

interface WriteRowProps {
  write: PlanWrite;
  /** The plan is still to be approved. */
  isWaiting: boolean;
  startsOpen: boolean;
  isLeftOut: boolean;
  /** The write that this one needs, if it is left out for that reason. */
  leftOutWith?: number;
  /** Gives the row a box that says whether it is sent. */
  onChoose?(numbers: number[], isSent: boolean): void;
}

export const WriteRow = memo(function WriteRow(props: WriteRowProps): ReactNode {
  const { write, isWaiting, startsOpen, isLeftOut, leftOutWith, onChoose } = props;
  const { t } = useTranslation("plans");
  const { number, action, status, reason, undone, can_undo, deferred, unchecked } = write;
  const [isOpen, setOpen] = useState(startsOpen);
  const target = revealHidden(write.target);
  const isToBeSent = status === "pending" && !isLeftOut;
  return (
    <tr className={clsx(ROW, "border-t")}>
      <td className="flex items-start gap-2.5">
        {onChoose && (
          <input
            type="checkbox"
            aria-label={t("send", { number, target })}
            checked={isToBeSent}
            disabled={status !== "pending" || leftOutWith !== undefined}
            onChange={(event) => onChoose([number], event.target.checked)}
            className="mt-0.5 size-4 accent-action"
          />
        )}
        <span className="w-(--number-width) text-right text-muted tabular-nums">{number}</span>
      </td>
      <th scope="row" className="text-left font-medium">
        <button
          type="button"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
          className="flex items-start gap-2 rounded text-left"
        >
          <ActionIcon action={action} />
          <span className={clsx("wrap-anywhere", isLeftOut && "text-muted line-through")}>{target}</span>
          <ChevronRight
            className={clsx("mt-0.75 size-3.5 text-muted transition-transform", isOpen && "rotate-90")}
          />
        </button>
      </th>
      <td className="wrap-anywhere flex flex-wrap content-start items-start justify-between gap-x-3 gap-y-1 max-sm:col-start-2">
        {action === "delete" ? (
          <p className="text-danger">{t("action_delete")}</p>
        ) : (
          <ShortDiff diff={write.diff} />
        )}
        <div className="flex flex-wrap gap-1.5 empty:hidden">
          {isLeftOut && (
            <Badge>{leftOutWith ? t("leftOutWith", { number: leftOutWith }) : t("leftOut")}</Badge>
          )}
          {(!isWaiting || status !== "pending") && <StatusBadge status={undone ? "undone" : status} />}
          {isToBeSent && <UndoBadge canUndo={can_undo} />}
          {isToBeSent && deferred && <Badge>{t("deferred")}</Badge>}
          {isToBeSent && unchecked.length > 0 && <Badge tone="caution">{t("partlyChecked")}</Badge>}
        </div>
        {reason && (
          <p className={clsx("basis-full", status === "failed" ? "text-danger" : "text-muted")}>{reason}</p>
        )}
      </td>
      {isOpen && (
        <td className="col-span-full">
          <Details write={write} />
        </td>
      )}
    </tr>
  );
});
