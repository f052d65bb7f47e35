import type { Feature } from "../../core/module.ts";
import { captures, fingerprintKeys, snapshots } from "./postgres-schema.ts";
import { routes } from "./routes.ts";
import { addSampleNetwork, removeSampleNetwork } from "./sample.ts";
import { tools } from "./tools.ts";
import { reparse } from "./unparsed.ts";

export { outputsOf, reparse, unparsedCommands } from "./unparsed.ts";
export { type NetworkView, networkView } from "./view.ts";

export const network: Feature = {
  name: "Network",
  routes,
  tools,
  tables: [
    { table: captures, key: [captures.snapshot_id, captures.position], hidden: ["parsed"], pageRows: 20 },
    { table: snapshots, key: [snapshots.id] },
    { table: fingerprintKeys, key: [fingerprintKeys.tenant_id], hidden: ["key"] },
  ],
  rebuild: reparse,
  sample: { kind: "tables", add: addSampleNetwork, remove: removeSampleNetwork },
};
