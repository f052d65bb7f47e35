import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import type { ErrorKind } from "../lib/errors.ts";
import { isAdmin, useMe } from "../lib/me.ts";
import { LINK_BUTTON } from "../ui/button.tsx";

export function TeamRemedy({ kind }: { kind: ErrorKind }): ReactNode {
  const { t } = useTranslation("team");
  if (!isAdmin(useMe())) return null;
  if (kind === "cap_reached")
    return (
      <Link href="/settings/members" className={LINK_BUTTON}>
        {t("raiseCap")}
      </Link>
    );
  return (
    kind === "writes_locked" && (
      <Link href="/settings/team" className={LINK_BUTTON}>
        {t("openLock")}
      </Link>
    )
  );
}
