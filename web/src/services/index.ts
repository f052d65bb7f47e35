import { History, Plug } from "lucide-react";
import { lazy } from "react";
import type { ServiceEventType } from "../../../src/modules/services/contract/audit.ts";
import { slashCommands } from "../../../src/modules/services/contract/slash-commands.ts";
import type { Label, ToolView, WebModule } from "../lib/module.ts";
import { ApiResult, describeRequest, PlanOutcome } from "./service-results.tsx";

const WRITE_VIEW: ToolView = {
  Result: ApiResult,
  // A write has its Undo button inside, and a blocked one the button that unlocks writes.
  startsOpen: ({ status, change_id, plan_id }) => status === "blocked" || Boolean(change_id ?? plan_id),
  hidesArguments: ({ change_id, plan_id }) => Boolean(change_id ?? plan_id),
};

const PLAN_VIEW: ToolView = { ...WRITE_VIEW, Running: lazy(() => import("./plans/running-plan.tsx")) };

export const services: WebModule = {
  pages: [
    {
      path: "/services",
      icon: Plug,
      label: (t) => t("services", { ns: "services" }),
      component: lazy(() => import("./services-page.tsx")),
      order: 50,
    },
    {
      path: "/changes",
      icon: History,
      label: (t) => t("changes", { ns: "writes" }),
      component: lazy(() => import("./changes-page.tsx")),
      order: 90,
    },
  ],
  toolViews: {
    api_request: { ...WRITE_VIEW, summary: describeRequest },
    undo_change: { ...WRITE_VIEW, summary: (_args, result) => result?.target },
    propose_plan: { ...PLAN_VIEW, summary: ({ title }) => title },
    undo_plan: { ...PLAN_VIEW, summary: () => undefined },
  },
  slots: { planReview: lazy(() => import("./plans/plan-review.tsx")), planOutcome: PlanOutcome },
  slashCommands: {
    commands: slashCommands,
    descriptions: {
      api: (t) => t("command_api", { ns: "services" }),
      plan: (t) => t("command_plan", { ns: "services" }),
    },
  },
  auditEvents: {
    connector_changed: (t) => t("event_connector_changed", { ns: "services" }),
    service_changed: (t) => t("event_service_changed", { ns: "services" }),
  } satisfies Record<ServiceEventType, Label>,
};
