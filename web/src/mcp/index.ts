import { Cable } from "lucide-react";
import { lazy } from "react";
import type { McpEventType } from "../../../src/modules/mcp/contract/audit.ts";
import type { Label, WebModule } from "../lib/module.ts";

export const mcp: WebModule = {
  pages: [
    {
      path: "/mcp-callback",
      icon: Cable,
      label: () => "MCP",
      component: lazy(() => import("./callback-page.tsx")),
      isUnlisted: true,
    },
  ],
  settingsPages: [
    {
      path: "/settings/mcp",
      icon: Cable,
      label: () => "MCP",
      component: lazy(() => import("./mcp-page.tsx")),
      order: 60,
    },
  ],
  auditEvents: {
    mcp_server_changed: (t) => t("event_mcp_server_changed", { ns: "mcp" }),
  } satisfies Record<McpEventType, Label>,
};
