import { Activity, ScrollText } from "lucide-react";
import { lazy } from "react";
import { isAdmin } from "../lib/me.ts";
import type { WebModule } from "../lib/module.ts";
import { TourNext } from "./sample-tour.tsx";
import { SampleWelcome } from "./sample-welcome.tsx";

export const admin: WebModule = {
  settingsPages: [
    {
      path: "/settings/status",
      icon: Activity,
      label: (t) => t("status", { ns: "status" }),
      component: lazy(() => import("./status-page.tsx")),
      order: 80,
    },
    {
      path: "/settings/audit",
      icon: ScrollText,
      label: (t) => t("audit", { ns: "audit" }),
      component: lazy(() => import("./audit/audit-page.tsx")),
      order: 90,
      isFor: isAdmin,
    },
  ],
  standalonePages: { "/operator": lazy(() => import("./operator/operator-area.tsx")) },
  slots: { welcome: SampleWelcome, afterAnswer: TourNext },
};
