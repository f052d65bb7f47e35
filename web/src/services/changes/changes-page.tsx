import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Change } from "../../../../src/modules/services/contract/services.ts";
import { DiffTable } from "../../chat/approvals/diff-table.tsx";
import { RequestLine } from "../../chat/approvals/proposal-view.tsx";
import { dotted, formatTime } from "../../lib/format.ts";
import { prettyJson } from "../../lib/json.ts";
import { usePersonName } from "../../lib/people.ts";
import { useGet, useList } from "../../lib/queries.ts";
import { CodeBlock } from "../../ui/code-block.tsx";
import { Disclosure } from "../../ui/disclosure.tsx";
import { Loaded, LoadedList } from "../../ui/loaded.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Page, Section } from "../../ui/page.tsx";
import { ChangeStatus } from "./change-status.tsx";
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

function ChangeRow({ change }: { change: Change }): ReactNode {
  const { t } = useTranslation("writes");
  const nameOf = usePersonName();
  const { id, service, timestamp, status, http_status, requested_by, approved_by, diff, read_back } = change;
  return (
    <article className="flex flex-col gap-3 p-4">
      <div>
        <div className="flex items-baseline justify-between gap-3">
          <RequestLine {...change} />
          <ChangeStatus change={change} />
        </div>
        <p className="wrap-anywhere mt-1.5 text-[13px] text-muted">
          {dotted(
            service,
            formatTime(timestamp),
            http_status && `HTTP ${http_status}`,
            t("askedBy", { name: nameOf(requested_by) }),
            t("approvedBy", { name: nameOf(approved_by) }),
          )}
        </p>
      </div>
      {status === "unknown" && <Notice>{t("unknownText")}</Notice>}
      <DiffTable diff={diff} />
      {!read_back && <p className="text-[13px] text-muted">{t("notReadBack")}</p>}
      <Disclosure summary={t("wholeTarget")} summaryClassName="-my-1.5 text-muted hover:text-ink">
        <WholeTarget id={id} />
      </Disclosure>
      <Undo change={change} />
    </article>
  );
}

export default function ChangesPage(): ReactNode {
  const { t } = useTranslation(["writes", "common"]);
  const changes = useList("/changes");
  return (
    <Page title={t("changes")}>
      <Section title={t("changesTitle")} description={t("changesText")}>
        <LoadedList list={changes} empty={t("noChanges")}>
          {(items) => items.map((change) => <ChangeRow key={change.id} change={change} />)}
        </LoadedList>
      </Section>
    </Page>
  );
}
