import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link, useRoute } from "wouter";
import type { ErrorKind } from "../lib/errors.ts";
import { isAdmin, useMe } from "../lib/me.ts";
import { LINK_BUTTON } from "../ui/button.tsx";
import { TopUpLink } from "./usage/top-up-link.tsx";

/** The errors that the Model page can put right, and what the link to it says. */
const MODEL_LINKS: Partial<Record<ErrorKind, "addModel" | "useOwnKey" | "checkModel">> = {
  model_not_configured: "addModel",
  insufficient_credits: "useOwnKey",
  cap_reached: "useOwnKey",
  model_error: "checkModel",
  prompt_cut: "checkModel",
};

export function BillingRemedy({ kind }: { kind: ErrorKind }): ReactNode {
  const { t } = useTranslation(["model", "usage"]);
  const [isOnModelPage] = useRoute("/settings/model");
  const label = isAdmin(useMe()) && !isOnModelPage && MODEL_LINKS[kind];
  return (
    <>
      {kind === "insufficient_credits" && <TopUpLink />}
      {kind === "quota_exceeded" && (
        <Link href="/settings/usage" className={LINK_BUTTON}>
          {t("usage:seeQuotas")}
        </Link>
      )}
      {label && (
        <Link href="/settings/model" className={LINK_BUTTON}>
          {t(label)}
        </Link>
      )}
    </>
  );
}
