import { Inbox } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { isAdmin, useMe } from "../../lib/me.ts";
import { usePersonName } from "../../lib/people.ts";
import { LINK_BUTTON } from "../../ui/button.tsx";
import { Loaded, LoadMore } from "../../ui/loaded.tsx";
import { Page } from "../../ui/page.tsx";
import { EmptyState } from "../../ui/states.tsx";
import { refreshWrites, useApprovals, WATCHING_MS } from "./queries.ts";
import { Review } from "./review.tsx";
import { type Verdict, Verdicts } from "./verdicts.tsx";

export default function ApprovalsPage(): ReactNode {
  const { t } = useTranslation(["approvals", "common"]);
  const approvals = useApprovals(WATCHING_MS);
  const nameOf = usePersonName();
  const about = t(isAdmin(useMe()) ? "inboxText" : "ownInboxText");
  const [verdicts, setVerdicts] = useState<Verdict[]>([]);
  return (
    <Page title={t("common:approvals")}>
      <Verdicts key={verdicts[0]?.tool_call_id} verdicts={verdicts} />
      <Loaded query={approvals}>
        {(items) =>
          items.length === 0 ? (
            <EmptyState icon={Inbox} title={t("inboxEmpty")} text={about}>
              <Link href="/changes" className={LINK_BUTTON}>
                {t("seeChanges")}
              </Link>
            </EmptyState>
          ) : (
            <div className="flex flex-col gap-4">
              <p className="text-muted">{about}</p>
              {items.map((approval, index) => (
                <Review
                  key={approval.id}
                  approval={approval}
                  title={`${index + 1}. ${t("askedBy", { name: nameOf(approval.requested_by) })}`}
                  onDecided={(given) => {
                    setVerdicts(given);
                    void refreshWrites();
                  }}
                />
              ))}
            </div>
          )
        }
      </Loaded>
      <LoadMore list={approvals} />
    </Page>
  );
}
