import type { Feature } from "../feature.ts";
import { dataSchemas } from "./postgres-schema.ts";
import { routes } from "./routes.ts";
import { tools } from "./tools.ts";

export { listSchemas, splitName } from "./catalogue.ts";
export { changeTables, type NewTable } from "./change-tables.ts";

export const data: Feature = {
  name: "Data",
  routes,
  tools,
  tables: [{ table: dataSchemas, key: [dataSchemas.name] }],
};
