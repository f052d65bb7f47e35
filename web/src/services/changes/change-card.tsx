import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Change } from "../../../../src/modules/services/contract/changes.ts";
import { DiffTable } from "../../chat/approvals/diff-table.tsx";
import { WriteHeading } from "../../chat/approvals/write-parts.tsx";
import { api } from "../../lib/api.ts";
import { dotted, formatTime } from "../../lib/format.ts";
import { prettyJson } from "../../lib/json.ts";
import { usePersonName } from "../../lib/people.ts";
import { useGet } from "../../lib/queries.ts";
import { CodeBlock } from "../../ui/code-block.tsx";
import { Disclosure } from "../../ui/disclosure.tsx";
import { ErrorText } from "../../ui/errors.tsx";
import { Loaded } from "../../ui/loaded.tsx";
import { Notice } from "../../ui/notice.tsx";
import { StatusBadge } from "./status-badge.tsx";
import { Undo } from "./undo.tsx";

function WholeTarget({ id }: { id: string }): ReactNode {
  const { t } = useTranslation("writes");
  return (
    <Loaded query={useGet("/changes/{change_id}", { params: { change_id: id } })}>
      {(detail) => (
        <div className="mt-1 grid gap-2 sm:grid-cols-2">
          {(["before", "after", "body"] as const).map((part) => (
            <CodeBlock
              key={part}
              code={prettyJson(detail[part] ?? null)}
              language="json"
              title={t(part)}
              wraps
            />
          ))}
        </div>
      )}
    </Loaded>
  );
}

/** One write that was sent, as it stands now. `children` go beside its Undo button. */
export function ChangeCard({ change, children }: { change: Change; children?: ReactNode }): ReactNode {
  const { t } = useTranslation("writes");
  const nameOf = usePersonName();
  const { id, status, reason, http_status, read_back, can_undo } = change;
  const isUndone = change.undone_by !== null;
  return (
    <>
      <WriteHeading
        title={change.target}
        request={change}
        isUndo={change.undoes !== null}
        status={<StatusBadge status={isUndone ? "undone" : status} />}
        facts={dotted(
          change.service,
          formatTime(change.timestamp),
          http_status && `HTTP ${http_status}`,
          t("askedBy", { name: nameOf(change.requested_by) }),
          t("approvedBy", { name: nameOf(change.approved_by) }),
        )}
      />
      {status !== "applied" && (
        <Notice isError={status === "failed"}>
          <ErrorText text={t(`${status}Text`)} detail={reason} isDetailNeeded />
        </Notice>
      )}
      <DiffTable diff={change.diff} />
      <p className="text-[13px] text-muted">{t(read_back ? "readBack" : "notReadBack")}</p>
      <Disclosure summary={t("wholeTarget")} summaryClassName="-my-1.5 text-muted hover:text-ink">
        <WholeTarget id={id} />
      </Disclosure>
      <Undo
        kind="change"
        canUndo={can_undo && !isUndone}
        isUndone={isUndone}
        waiting={change.waiting_undo}
        propose={() =>
          api.request("POST", "/changes/{change_id}/undo", { params: { change_id: id }, body: {} })
        }
      >
        {status === "applied" && !can_undo && !isUndone && !change.waiting_undo && (
          <span className="text-muted">{t("noInverse")}</span>
        )}
        {children}
      </Undo>
    </>
  );
}
