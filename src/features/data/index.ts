import type { Feature } from "../../core/module.ts";
import { listTables } from "./catalogue.ts";
import { dataSchemas } from "./postgres-schema.ts";
import { routes } from "./routes.ts";
import { addSampleTables, removeSampleTables } from "./sample.ts";
import { tools } from "./tools.ts";

export { changeSchema } from "./change-tables.ts";
export { type RowReader, rowReader, runQuery } from "./query.ts";
export { currentTables, rebuildTables } from "./rebuild.ts";

export const data: Feature = {
  name: "Data",
  routes,
  tools,
  tables: [{ table: dataSchemas, key: [dataSchemas.name] }],
  names: { kind: "tables", list: async (db) => (await listTables({ db })).map(({ name }) => name) },
  sample: { kind: "tables", add: addSampleTables, remove: removeSampleTables },
};
