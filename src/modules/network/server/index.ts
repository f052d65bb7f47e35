import type { Module } from "../../../core/module.ts";
import { healthProfiles } from "./health/postgres-schema.ts";
import { healthProfileRoutes } from "./health/routes.ts";
import { tools as healthTools } from "./health/tools.ts";
import { tools as learnerTools } from "./learner/tools.ts";
import { parserRoutes } from "./parser-routes.ts";
import { ownParsers } from "./parsers/postgres-schema.ts";
import { runShowCommand } from "./show-command.ts";
import { captures, fingerprintKeys, snapshots } from "./snapshots/postgres-schema.ts";
import { reparse } from "./snapshots/reparse.ts";
import { snapshotRoutes } from "./snapshots/routes.ts";
import { addSampleNetwork, removeSampleNetwork } from "./snapshots/sample.ts";
import { tools as snapshotTools } from "./snapshots/tools.ts";
import { topologyRoutes } from "./topology/routes.ts";
import { tools as topologyTools } from "./topology/tools.ts";

export const network: Module = {
  routes: [...snapshotRoutes, ...topologyRoutes, ...healthProfileRoutes, ...parserRoutes],
  tools: [...snapshotTools, runShowCommand, ...topologyTools, ...healthTools, ...learnerTools],
  tables: [
    { table: captures, key: [captures.snapshot_id, captures.position], hidden: ["parsed"], pageRows: 20 },
    { table: snapshots, key: [snapshots.id] },
    { table: fingerprintKeys, key: [fingerprintKeys.tenant_id], hidden: ["key"] },
    { table: healthProfiles, key: [healthProfiles.name] },
    { table: ownParsers, key: [ownParsers.id] },
  ],
  rebuild: reparse,
  sample: { kind: "tables", add: addSampleNetwork, remove: removeSampleNetwork },
};
