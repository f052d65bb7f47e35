import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { CustomWidgetSummary } from "../../../../src/modules/boards/contract/custom-widgets.ts";
import { Badge } from "../../ui/badge.tsx";

const TONES = { private: "plain", listed: "good", unlisted: "caution", taken_down: "danger" } as const;

export function ListingBadge({ listing }: Pick<CustomWidgetSummary, "listing">): ReactNode {
  const { t } = useTranslation("widgets");
  return <Badge tone={TONES[listing]}>{t(`listing_${listing}`)}</Badge>;
}
