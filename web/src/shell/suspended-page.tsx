import { Ban } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { useMe } from "../lib/me.ts";
import { LINK_BUTTON } from "../ui/button.tsx";
import { PageHeader } from "../ui/page.tsx";
import { EmptyState } from "../ui/states.tsx";

export function SuspendedPage(): ReactNode {
  const { t } = useTranslation();
  const { tenant, role } = useMe();
  return (
    <>
      <PageHeader title={tenant.name} />
      <EmptyState icon={Ban} title={t("suspended")} text={t("suspendedText")}>
        {role === "owner" && (
          <Link href="/settings/team" className={LINK_BUTTON}>
            {t("exportOrDelete")}
          </Link>
        )}
      </EmptyState>
    </>
  );
}
