import type { Module } from "../../../core/module.ts";
import { slashCommands } from "../contract/slash-commands.ts";
import { briefOnTables } from "./briefing.ts";
import { listTables } from "./catalogue.ts";
import { compareResults } from "./compare/tool.ts";
import { dataSchemas } from "./postgres-schema.ts";
import { dataRoutes } from "./routes.ts";
import { addSampleTables, removeSampleTables } from "./sample.ts";
import { tools } from "./tools.ts";
import { transferTools } from "./transfer-tools.ts";

export { currentSchemas, currentTables } from "./catalogue.ts";
export { changeSchema } from "./change-tables.ts";
export { saveRowsOf } from "./import.ts";
export { type LineReader, lineReader, type RowReader, rowReader, runQuery } from "./query.ts";
export { usageOf } from "./usage.ts";

export const data: Module = {
  routes: dataRoutes,
  tools: [...tools, ...transferTools, compareResults],
  slashCommands,
  briefings: { tables: briefOnTables },
  tables: [{ table: dataSchemas, key: [dataSchemas.name] }],
  names: async (db) => ({ tables: (await listTables({ db })).map(({ name }) => name) }),
  sample: { kind: "tables", add: addSampleTables, remove: removeSampleTables },
};
