import { Camera, HeartPulse, Regex, Share2 } from "lucide-react";
import { lazy, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { PageEntry } from "../lib/module.ts";
import { Area } from "../ui/area.tsx";

const NETWORK_PAGES: PageEntry[] = [
  {
    path: "/network/snapshots",
    icon: Camera,
    label: (t) => t("snapshots", { ns: "network" }),
    component: lazy(() => import("./snapshots/snapshots-page.tsx")),
  },
  {
    path: "/network/topology",
    icon: Share2,
    label: (t) => t("topology", { ns: "topology" }),
    component: lazy(() => import("./topology/topology-page.tsx")),
  },
  {
    path: "/network/health",
    icon: HeartPulse,
    label: (t) => t("health", { ns: "health" }),
    component: lazy(() => import("./health/health-page.tsx")),
  },
  {
    path: "/network/parsers",
    icon: Regex,
    label: (t) => t("parsers", { ns: "parsers" }),
    component: lazy(() => import("./parsers/parsers-page.tsx")),
  },
];

export default function NetworkArea(): ReactNode {
  const { t } = useTranslation("network");
  return <Area title={t("network")} pages={NETWORK_PAGES} />;
}
