import { inSequence } from "../../core/engine/tool.ts";
import type { Feature } from "../../core/module.ts";
import type { CustomWidgets } from "./kinds.ts";
import { linkRoutes } from "./links.ts";
import { links, revisions, boards as table, threadBoards } from "./postgres-schema.ts";
import { boardRoutes } from "./routes.ts";
import { addSampleBoard, removeSampleBoard } from "./sample.ts";
import { threadDeletion } from "./thread-deletion.ts";
import { boardTools } from "./tools.ts";

export type { CustomWidgets };

export function boards(custom: CustomWidgets): Feature {
  return {
    name: "Boards",
    routes: [...boardRoutes(custom), ...linkRoutes(custom)],
    tools: inSequence(boardTools(custom)),
    tables: [
      { table: links, key: [links.id], hidden: ["hash"] },
      { table: threadBoards, key: [threadBoards.thread_id, threadBoards.user_id] },
      { table: revisions, key: [revisions.board_id, revisions.revision], hidden: ["document"], pageRows: 20 },
      { table, key: [table.id] },
    ],
    threadDeletion,
    sample: {
      kind: "boards",
      add: (workspace) => addSampleBoard({ ...workspace, custom }),
      remove: (workspace) => removeSampleBoard({ ...workspace, custom }),
    },
  };
}
