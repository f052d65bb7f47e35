import type { SandboxModule } from "../../../core/sandbox/module.ts";
import { deviceColumns } from "../contract/device-columns.ts";
import { NETWORK_SCHEMA } from "../contract/network.ts";
import { compareOutputs } from "./outputs/compare.ts";
import { readOutputs } from "./outputs/read.ts";
import { fillNetworkTables, removeSampleRows } from "./outputs/tables.ts";
import { parseOutputs } from "./textfsm/parse-outputs.ts";
import { readTemplateFolder, tryTemplate } from "./textfsm/try.ts";
import { findCutOff, findWeakPoints } from "./topology/failures.ts";
import { findPaths } from "./topology/paths.ts";

/** The columns of the network's tables, and of parsers' fields, that name a device. */
const NAMES_DEVICE =
  /^((local|remote)_)?(device|host_?name)_?$|^(neighbor(_name)?|device_(id|name)|destination_host|system_name)$/i;

export const network: SandboxModule = {
  jobs: () => ({
    readOutputs,
    fillNetworkTables,
    removeSampleRows,
    compareOutputs: async (pairs) => pairs.map(([before, after]) => compareOutputs(before, after)),
    tryTemplate: async (template, texts) => tryTemplate(template, texts),
    parseOutputs: async (parsers, outputs) => parseOutputs(parsers, outputs),
    readTemplateFolder: async (zip) => readTemplateFolder(zip),
    findPaths: async (graph, query) => findPaths(graph, query),
    findWeakPoints: async (graph) => findWeakPoints(graph),
    findCutOff: async (graph, outage) => findCutOff(graph, outage),
  }),
  schemaRules: {
    schema: NETWORK_SCHEMA,
    hostnameColumns: NAMES_DEVICE,
    headers: [{ table: `${NETWORK_SCHEMA}.devices`, label: "the inventory", rename: deviceColumns }],
  },
};
