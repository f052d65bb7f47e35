import { uniq } from "es-toolkit";
import type { Module } from "../../../core/module.ts";
import { slashCommands } from "../contract/slash-commands.ts";
import { apiRequest } from "./api-request.ts";
import { changeRoutes } from "./change-routes.ts";
import { connectors } from "./connectors/postgres-schema.ts";
import { connectorRoutes } from "./connectors/routes.ts";
import { listConnectors, revokeAll } from "./connectors/store.ts";
import { INTEGRATIONS, PRESETS } from "./integrations/index.ts";
import { plans, planWrites } from "./plans/postgres-schema.ts";
import { proposePlan } from "./plans/tools.ts";
import { changes, sampleDevices, services as serviceTable } from "./postgres-schema.ts";
import { introduceService } from "./reference.ts";
import { registryRoutes } from "./registry/routes.ts";
import { listServices } from "./registry/store.ts";
import { resealSecrets } from "./reseal.ts";
import { addSampleService, removeSampleService } from "./sample.ts";
import { tools } from "./tools.ts";

export { Connector } from "./connectors/object.ts";
export { connectorRows, requireConnector } from "./connectors/store.ts";
export { placeholdersIn, withoutPlaceholders } from "./placeholders.ts";
export type { ServiceRow } from "./postgres-schema.ts";
export { queryDatabase, usesParams } from "./query-database.ts";
export { checkService } from "./registry/status.ts";
export { listServices, requireService } from "./registry/store.ts";
export { fillCall, linesFromService, openRangeParams, rowsFromService } from "./rows.ts";

export const services: Module = {
  routes: [...registryRoutes, ...changeRoutes, ...connectorRoutes],
  tools,
  slashCommands,
  introduceService,
  tables: [
    { table: serviceTable, key: [serviceTable.name], hidden: ["secret"] },
    { table: changes, key: [changes.id], hidden: ["inverse", "originals"] },
    { table: plans, key: [plans.id] },
    { table: planWrites, key: [planWrites.id], hidden: ["source", "sealed_source", "basis", "search"] },
    { table: sampleDevices, key: [sampleDevices.id] },
    { table: connectors, key: [connectors.name], hidden: ["token_digest"] },
  ],
  externalStorage: { name: "connectors", export: listConnectors, erase: revokeAll },
  optionalSkills: PRESETS.flatMap((name) => {
    const { skill } = INTEGRATIONS[name];
    // A skill must not let an agent propose writes that could not do so before.
    const forTool = skill?.tools?.includes(proposePlan.name) ? apiRequest.name : "search_api_reference";
    return skill ? { name, tools: [], ...skill, forTool } : [];
  }),
  async names(db) {
    const all = await listServices({ db });
    return { services: all.map(({ name }) => name), skills: uniq(all.flatMap(({ preset }) => preset ?? [])) };
  },
  sample: { kind: "services", add: addSampleService, remove: removeSampleService },
  reseal: resealSecrets,
};
