import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { PlanStatus, WriteStatus } from "../../../../src/modules/services/contract/plans.ts";
import { Badge } from "../../ui/badge.tsx";

const TONES = {
  applied: "good",
  failed: "danger",
  unverified: "caution",
  unknown: "caution",
  stopped: "caution",
  waiting: "caution",
  applying: "plain",
  pending: "plain",
  sending: "plain",
  skipped: "plain",
  left_out: "plain",
  discarded: "plain",
  undone: "plain",
} as const;

/** The status of a change, a plan or one of a plan's writes. */
export function StatusBadge({ status }: { status: PlanStatus | WriteStatus }): ReactNode {
  const { t } = useTranslation("writes");
  return <Badge tone={TONES[status]}>{t(`status_${status}`)}</Badge>;
}
