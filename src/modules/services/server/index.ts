import type { Module } from "../../../core/module.ts";
import { slashCommands } from "../contract/slash-commands.ts";
import { connectors } from "./connectors/postgres-schema.ts";
import { connectorRoutes } from "./connectors/routes.ts";
import { listConnectors, revokeAll } from "./connectors/store.ts";
import { changes, sampleDevices, services as serviceTable } from "./postgres-schema.ts";
import { registryRoutes } from "./registry/routes.ts";
import { listServices } from "./registry/store.ts";
import { resealSecrets } from "./reseal.ts";
import { addSampleService, removeSampleService } from "./sample.ts";
import { tools } from "./tools.ts";
import { changeRoutes } from "./writing/routes.ts";

export { Connector } from "./connectors/object.ts";
export { connectorRows, requireConnector } from "./connectors/store.ts";
export { checkService } from "./registry/status.ts";
export { listServices, requireService } from "./registry/store.ts";
export { rowsFromService } from "./rows.ts";

export const services: Module = {
  routes: [...registryRoutes, ...changeRoutes, ...connectorRoutes],
  tools,
  slashCommands,
  tables: [
    { table: serviceTable, key: [serviceTable.name], hidden: ["secret"] },
    { table: changes, key: [changes.id], hidden: ["inverse", "inverse_digest", "originals"] },
    { table: sampleDevices, key: [sampleDevices.id] },
    { table: connectors, key: [connectors.name], hidden: ["token_digest"] },
  ],
  externalStorage: { name: "connectors", export: listConnectors, erase: revokeAll },
  names: { kind: "services", list: async (db) => (await listServices({ db })).map(({ name }) => name) },
  sample: { kind: "services", add: addSampleService, remove: removeSampleService },
  reseal: resealSecrets,
};
