import { inSequence } from "../../../core/engine/tool.ts";
import type { Module } from "../../../core/module.ts";
import { slashCommands } from "../contract/slash-commands.ts";
import { briefings } from "./briefings.ts";
import { boardEditRoutes } from "./edit-routes.ts";
import { linkRoutes } from "./link-routes.ts";
import { boards as boardTable, links, revisions, threadBoards } from "./postgres-schema.ts";
import { previewRoutes } from "./preview.ts";
import { boardRoutes } from "./routes.ts";
import { addSampleBoard, removeSampleBoard } from "./sample.ts";
import { savedQueries } from "./saved-queries.ts";
import { showChart } from "./show-chart.ts";
import { threadDeletion } from "./thread-deletion.ts";
import { threadBoardRoutes } from "./thread-routes.ts";
import { boardTools, prefetch } from "./tools.ts";
import { currentLink, currentRevision } from "./upgrade.ts";
import { frameRoute } from "./widgets/frame.ts";
import { builds, drafts, releases } from "./widgets/postgres-schema.ts";
import { widgetRoutes } from "./widgets/routes.ts";
import { widgetTools } from "./widgets/tools.ts";

export { BoardFetcher } from "./fetcher.ts";

export const boards: Module = {
  routes: [
    ...previewRoutes,
    ...boardRoutes,
    ...boardEditRoutes,
    ...threadBoardRoutes,
    ...linkRoutes,
    ...widgetRoutes,
    frameRoute,
  ],
  tools: [...inSequence([...boardTools, ...widgetTools]), showChart],
  slashCommands,
  prefetch,
  briefings,
  tables: [
    { table: links, key: [links.id], hidden: ["hash", "outdated"], current: currentLink },
    { table: threadBoards, key: [threadBoards.thread_id, threadBoards.user_id] },
    {
      table: revisions,
      key: [revisions.board_id, revisions.revision],
      hidden: ["document", "outdated"],
      pageRows: 20,
      current: currentRevision,
    },
    { table: boardTable, key: [boardTable.id] },
    { table: builds, key: [builds.widget_id, builds.version], pageRows: 20 },
    { table: drafts, key: [drafts.id], pageRows: 20 },
    // Other tenants' boards may use these, so they are kept and unlisted when the tenant is deleted.
    {
      table: releases,
      key: [releases.widget_id, releases.version],
      pageRows: 20,
      anonymised: { listed_at: null },
    },
  ],
  threadDeletion,
  savedQueries,
  sample: { kind: "boards", add: addSampleBoard, remove: removeSampleBoard },
};
