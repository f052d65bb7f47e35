import { Database } from "lucide-react";
import { lazy } from "react";
import type { DataEventType } from "../../../src/modules/data/contract/audit.ts";
import { slashCommands } from "../../../src/modules/data/contract/slash-commands.ts";
import { FILE_VIEW } from "../chat/made-files.tsx";
import type { Label, ToolView, WebModule } from "../lib/module.ts";
import { Comparison } from "./comparison.tsx";
import { ExportMenu } from "./export-menu.tsx";
import { ImportAttachment } from "./import-attachment.tsx";
import { SqlResult } from "./sql-result.tsx";

const NEW_TABLE_VIEW: ToolView = { summary: (args, result) => result?.name ?? args.name };

export const data: WebModule = {
  pages: [
    {
      path: "/data",
      icon: Database,
      label: (t) => t("data", { ns: "data" }),
      component: lazy(() => import("./data-page.tsx")),
      order: 20,
    },
  ],
  toolViews: {
    execute_sql: { Result: SqlResult },
    compare_results: { summary: (args) => args.key, Result: Comparison },
    export_result: FILE_VIEW,
    import_table: NEW_TABLE_VIEW,
    save_table: NEW_TABLE_VIEW,
  },
  slots: { tableActions: ExportMenu, attachmentActions: ImportAttachment },
  slashCommands: {
    commands: slashCommands,
    descriptions: { sql: (t) => t("command_sql", { ns: "data" }) },
  },
  auditEvents: {
    table_changed: (t) => t("event_table_changed", { ns: "data" }),
  } satisfies Record<DataEventType, Label>,
};
