import { ExternalLink } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useGet } from "../../lib/queries.ts";
import { LINK_BUTTON } from "../../ui/button.tsx";

/** Shows nothing unless the operator has set a place to buy credits. */
export function TopUpLink(): ReactNode {
  const { t } = useTranslation("usage");
  const url = useGet("/credits/top-up").data?.url;
  return (
    url && (
      <a href={url} target="_blank" rel="noreferrer" className={LINK_BUTTON}>
        {t("topUp")}
        <ExternalLink className="text-muted" />
      </a>
    )
  );
}
