import { CalendarClock } from "lucide-react";
import { lazy } from "react";
import type { AutomationEventType } from "../../../src/modules/automation/contract/audit.ts";
import type { Label, WebModule } from "../lib/module.ts";

export const automation: WebModule = {
  pages: [
    {
      path: "/automation",
      icon: CalendarClock,
      label: (t) => t("automation", { ns: "automation" }),
      component: lazy(() => import("./automation-area.tsx")),
      order: 70,
    },
  ],
  auditEvents: {
    schedule_changed: (t) => t("event_schedule_changed", { ns: "automation" }),
    trigger_changed: (t) => t("event_trigger_changed", { ns: "automation" }),
    webhook_changed: (t) => t("event_webhook_changed", { ns: "automation" }),
  } satisfies Record<AutomationEventType, Label>,
};
