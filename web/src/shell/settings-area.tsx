import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { useMe } from "../lib/me.ts";
import { pagesFor, registered } from "../lib/module.ts";
import { Area } from "../ui/area.tsx";

export default function SettingsArea(): ReactNode {
  const { t } = useTranslation();
  const reference = (
    <Link href="/api" className="rounded text-accent hover:underline">
      {t("apiReference")}
    </Link>
  );
  return (
    <Area
      title={t("settings")}
      pages={pagesFor(useMe(), registered("settingsPages").flat())}
      actions={reference}
    />
  );
}
