import { Package } from "lucide-react";
import { lazy } from "react";
import { slashCommands } from "../../../src/modules/code/contract/slash-commands.ts";
import { FILE_VIEW } from "../chat/made-files.tsx";
import type { WebModule } from "../lib/module.ts";
import { CodeOutput } from "./code-output.tsx";

export const code: WebModule = {
  settingsPages: [
    {
      path: "/settings/python",
      icon: Package,
      label: () => "Python",
      component: lazy(() => import("./python-page.tsx")),
      order: 65,
    },
  ],
  auditEvents: { python_packages_changed: (t) => t("packagesChanged", { ns: "code" }) },
  toolViews: {
    execute_in_sandbox: {
      summary: (args) => args.code,
      Result: CodeOutput,
      startsOpen: (_result, isNested) => !isNested,
      makesFiles: true,
      // Truncating long output also drops the list of files.
      needsWholeResult: true,
    },
    export_script: FILE_VIEW,
  },
  slashCommands: {
    commands: slashCommands,
    descriptions: {
      python: (t) => t("command_python", { ns: "code" }),
      js: (t) => t("command_js", { ns: "code" }),
      sh: (t) => t("command_sh", { ns: "code" }),
    },
  },
};
