import type { CodeActions } from "../../../core/sandbox/code-worker.ts";
import { compileWidget } from "./compile-widget.ts";

export const boards: CodeActions = {
  compile: async ({ request }) => Response.json(compileWidget(await request.text())),
};
