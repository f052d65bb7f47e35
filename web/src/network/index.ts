import { Network } from "lucide-react";
import { lazy } from "react";
import type { NetworkEventType } from "../../../src/modules/network/contract/audit.ts";
import { FILE_VIEW } from "../chat/made-files.tsx";
import type { Label, WebModule } from "../lib/module.ts";

export const network: WebModule = {
  pages: [
    {
      path: "/network",
      icon: Network,
      label: (t) => t("network", { ns: "network" }),
      component: lazy(() => import("./network-area.tsx")),
      order: 30,
    },
  ],
  toolViews: { run_health_profile: FILE_VIEW },
  auditEvents: {
    health_profile_changed: (t) => t("event_health_profile_changed", { ns: "network" }),
    parser_changed: (t) => t("event_parser_changed", { ns: "network" }),
    network_changed: (t) => t("event_network_changed", { ns: "network" }),
  } satisfies Record<NetworkEventType, Label>,
};
