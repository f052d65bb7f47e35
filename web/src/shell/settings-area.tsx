import {
  Activity,
  Building2,
  Cable,
  ChartColumn,
  Cpu,
  KeyRound,
  ScrollText,
  UserRound,
  Users,
} from "lucide-react";
import { lazy, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import type { Me } from "../../../src/shared/tenants.ts";
import { isAdmin, useMe } from "../lib/me.ts";
import { type PageEntry, pagesFor } from "../lib/page-entry.ts";
import { Area } from "../ui/area.tsx";

/** A suspended team can be exported and deleted, and nothing else. */
const isActive = (me: Me): boolean => !me.tenant.suspended;

const isActiveAdmin = (me: Me): boolean => isActive(me) && isAdmin(me);

const SETTINGS_PAGES: PageEntry[] = [
  {
    path: "/settings/account",
    icon: UserRound,
    label: (t) => t("account"),
    component: lazy(() => import("../accounts/account/account-page.tsx")),
  },
  {
    path: "/settings/team",
    icon: Building2,
    label: (t) => t("team"),
    component: lazy(() => import("../accounts/team/team-page.tsx")),
    isFor: (me) => isActiveAdmin(me) || me.role === "owner",
  },
  {
    path: "/settings/members",
    icon: Users,
    label: (t) => t("members"),
    component: lazy(() => import("../accounts/team/members-page.tsx")),
    isFor: isActiveAdmin,
  },
  {
    path: "/settings/keys",
    icon: KeyRound,
    label: (t) => t("apiKeys"),
    component: lazy(() => import("../accounts/team/keys-page.tsx")),
    isFor: isActive,
  },
  {
    path: "/settings/model",
    icon: Cpu,
    label: (t) => t("model"),
    component: lazy(() => import("../billing/model/model-page.tsx")),
    isFor: isActiveAdmin,
  },
  {
    path: "/settings/mcp",
    icon: Cable,
    label: () => "MCP",
    component: lazy(() => import("../mcp/mcp-page.tsx")),
    isFor: isActive,
  },
  {
    path: "/settings/usage",
    icon: ChartColumn,
    label: (t) => t("usage"),
    component: lazy(() => import("../billing/usage/usage-page.tsx")),
    isFor: isActive,
  },
  {
    path: "/settings/status",
    icon: Activity,
    label: (t) => t("status", { ns: "health" }),
    component: lazy(() => import("../admin/status-page.tsx")),
    isFor: isActive,
  },
  {
    path: "/settings/audit",
    icon: ScrollText,
    label: (t) => t("audit"),
    component: lazy(() => import("../admin/audit/audit-page.tsx")),
    isFor: isActiveAdmin,
  },
];

export default function SettingsArea(): ReactNode {
  const { t } = useTranslation();
  const reference = (
    <Link href="/api" className="rounded text-accent hover:underline">
      {t("apiReference")}
    </Link>
  );
  return <Area title={t("settings")} pages={pagesFor(useMe(), SETTINGS_PAGES)} actions={reference} />;
}
