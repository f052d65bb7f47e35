import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Proposal } from "../../../../src/shared/approvals.ts";
import { dotted, formatDate } from "../../lib/format.ts";
import { Badge } from "../../ui/badge.tsx";
import { DiffTable } from "./diff-table.tsx";

export const hasExpired = ({ expires_at }: Proposal): boolean => Date.parse(expires_at) <= Date.now();

export function RequestLine({ method, url }: { method: string; url: string }): ReactNode {
  return (
    <h3 className="flex items-baseline gap-2 font-mono text-[13px]">
      <Badge tone={method === "DELETE" ? "danger" : "caution"}>{method}</Badge>{" "}
      <span className="wrap-anywhere min-w-0 font-medium">{url}</span>
    </h3>
  );
}

/** What a dry run found out about a write. */
export function ProposalView({ proposal }: { proposal: Proposal }): ReactNode {
  const { t } = useTranslation("approvals");
  const { service, summary, diff, unchecked, expires_at } = proposal;
  const time = formatDate(expires_at, { dateStyle: "medium", timeStyle: "short" });
  return (
    <>
      <div>
        <RequestLine {...proposal} />
        <p className="wrap-anywhere mt-1.5 text-[13px] text-muted">
          {dotted(service, summary, t(hasExpired(proposal) ? "expired" : "expires", { time }))}
        </p>
      </div>
      <DiffTable diff={diff} />
      {unchecked.length > 0 && (
        <div className="rounded-xl border border-caution/40 px-3.5 py-2.5">
          <p className="flex items-center gap-2 font-medium text-caution">
            <TriangleAlert />
            {t("unchecked")}
          </p>
          <ul className="wrap-anywhere mt-1 list-disc pl-6">
            {unchecked.map((what) => (
              <li key={what}>{what}</li>
            ))}
          </ul>
        </div>
      )}
    </>
  );
}
