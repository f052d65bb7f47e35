import { Waypoints } from "lucide-react";
import { lazy } from "react";
import type { KnowledgeEventType } from "../../../src/modules/knowledge/contract/audit.ts";
import { slashCommands } from "../../../src/modules/knowledge/contract/slash-commands.ts";
import { READING_VIEW } from "../files/public.ts";
import type { Label, WebModule } from "../lib/module.ts";
import { SEARCH_VIEW } from "./sources.tsx";

export const knowledge: WebModule = {
  pages: [
    {
      path: "/memory",
      icon: Waypoints,
      label: (t) => t("memory", { ns: "memory" }),
      component: lazy(() => import("./knowledge-page.tsx")),
      order: 40,
    },
  ],
  toolViews: {
    web_search: SEARCH_VIEW,
    search_knowledge: SEARCH_VIEW,
    read_url: READING_VIEW,
    read_document: READING_VIEW,
  },
  slashCommands: {
    commands: slashCommands,
    descriptions: { search: (t) => t("command_search", { ns: "memory" }) },
  },
  auditEvents: {
    knowledge_changed: (t) => t("event_knowledge_changed", { ns: "memory" }),
  } satisfies Record<KnowledgeEventType, Label>,
};
