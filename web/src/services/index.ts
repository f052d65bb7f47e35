import { History, Plug } from "lucide-react";
import { lazy } from "react";
import type { ServiceEventType } from "../../../src/modules/services/contract/audit.ts";
import { slashCommands } from "../../../src/modules/services/contract/slash-commands.ts";
import type { Label, WebModule } from "../lib/module.ts";
import { ApiResult, describeRequest } from "./service-results.tsx";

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
      component: lazy(() => import("./changes/changes-page.tsx")),
      order: 90,
    },
  ],
  toolViews: {
    api_request: {
      summary: describeRequest,
      Result: ApiResult,
      // A write has its Undo button inside, and a blocked one the button that unlocks writes.
      startsOpen: ({ status, change_id }) => status === "blocked" || change_id !== undefined,
    },
  },
  slashCommands: {
    commands: slashCommands,
    descriptions: { api: (t) => t("command_api", { ns: "services" }) },
  },
  auditEvents: {
    connector_changed: (t) => t("event_connector_changed", { ns: "services" }),
    service_changed: (t) => t("event_service_changed", { ns: "services" }),
  } satisfies Record<ServiceEventType, Label>,
};
