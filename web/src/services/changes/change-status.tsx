import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Change } from "../../../../src/modules/services/contract/services.ts";
import { Badge } from "../../ui/badge.tsx";

const TONES = { applied: "good", failed: "danger", unknown: "caution", undone: "plain" } as const;

export function ChangeStatus({ change }: { change: Change }): ReactNode {
  const { t } = useTranslation("writes");
  const status = change.undone_by ? "undone" : change.status;
  return <Badge tone={TONES[status]}>{t(`status_${status}`)}</Badge>;
}
