import { CalendarClock, Webhook, Zap } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { isAdmin, useMe } from "../lib/me.ts";
import { type PageEntry, pagesFor } from "../lib/module.ts";
import { Area } from "../ui/area.tsx";
import { SchedulesPage } from "./schedules-page.tsx";
import { TriggersPage } from "./triggers-page.tsx";
import { WebhooksPage } from "./webhooks-page.tsx";

const ns = "automation";

const PAGES: PageEntry[] = [
  {
    path: "/automation/schedules",
    icon: CalendarClock,
    label: (t) => t("schedules", { ns }),
    component: SchedulesPage,
  },
  { path: "/automation/triggers", icon: Zap, label: (t) => t("triggers", { ns }), component: TriggersPage },
  {
    path: "/automation/webhooks",
    icon: Webhook,
    label: (t) => t("webhooks", { ns }),
    component: WebhooksPage,
    isFor: isAdmin,
  },
];

export default function AutomationArea(): ReactNode {
  const { t } = useTranslation(ns);
  return <Area title={t("automation")} pages={pagesFor(useMe(), PAGES)} />;
}
