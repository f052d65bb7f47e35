import { LockOpen } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { unlockWrites } from "../../chat/approvals/queries.ts";
import { isAdmin, useMe } from "../../lib/me.ts";
import { ActionButton } from "../../ui/action-button.tsx";
import { Notice } from "../../ui/notice.tsx";

/** Says that the team's writes are locked, and lets an admin lift that and go on in one click. */
export function LockedNotice({ onUnlocked }: { onUnlocked?(): unknown }): ReactNode {
  const { t } = useTranslation("writes");
  if (!isAdmin(useMe())) return <Notice>{t("lockedAskAdmin")}</Notice>;
  const unlock = (
    <ActionButton action={() => unlockWrites().then(() => void onUnlocked?.())}>
      <LockOpen />
      {t(onUnlocked ? "unlockAndRetry" : "unlock")}
    </ActionButton>
  );
  return <Notice action={unlock}>{t("locked")}</Notice>;
}
