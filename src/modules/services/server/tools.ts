import { z } from "zod";
import { defineTool, type Tool } from "../../../core/engine/tool.ts";
import { parseOrRefuse } from "../../../shared/errors.ts";
import { databaseAddress, databaseUrl, dialectOf } from "../contract/databases.ts";
import { AuthType, defaultServiceName, ServiceName, ServiceUrl } from "../contract/services.ts";
import { apiRequest } from "./api-request.ts";
import { proposePlan, undoPlan } from "./plans/tools.ts";
import { searchReference } from "./reference.ts";
import { checkService } from "./registry/status.ts";
import { listServices, requireService, serviceView } from "./registry/store.ts";
import { undoChange } from "./writing/undo-tool.ts";

const service = z.string().max(100);

const list = defineTool({
  name: "list_services",
  description: "List the registered APIs and databases.",
  schema: z.object({}),
  effect: "read",
  access: "viewer",
  async run(_args, context) {
    const [services, { writesUnlocked }] = await Promise.all([listServices(context), context.permissions()]);
    return {
      columns: ["name", "url", "api", "operations", "access", "origin"],
      rows: services
        .map(serviceView)
        .map(({ name, url, description, operations, readonly, sample }) => [
          name,
          url,
          description?.title ?? null,
          operations,
          readonly
            ? "read-only"
            : writesUnlocked
              ? "writable"
              : "writable once an admin unlocks the team's writes",
          sample ? "sample lab" : "team",
        ]),
      row_count: services.length,
      writes_unlocked_for_team: writesUnlocked,
    };
  },
});

const reference = defineTool({
  name: "search_api_reference",
  description: "Look up a service's paths and parameters. Never guess them.",
  schema: z.object({
    service,
    query: z.string().max(500).default("").describe('English words, or "PATCH /path". Empty for an overview'),
    page: z.number().int().min(1).default(1),
  }),
  effect: "read",
  access: "viewer",
  run: async ({ service, ...query }, context) => ({
    reference: await searchReference(context, await requireService(context, service), query),
  }),
});

const check = defineTool({
  name: "check_service",
  description: "Check whether a service answers and accepts its credentials.",
  schema: z.object({ service }),
  effect: "read",
  run: async ({ service }, context) => checkService(context, await requireService(context, service)),
});

const prepareRegistration = defineTool({
  name: "prepare_registration",
  description:
    "Fill in the form that registers a service. This contacts nothing and registers nothing: an admin opens the form, confirms the address and enters the secret.",
  schema: z.object({
    url: z.string().max(1000),
    name: z.string().max(100).optional(),
    auth: AuthType.optional().describe("Leave it out unless the user named one"),
  }),
  effect: "read",
  run({ auth, ...given }) {
    const typed = parseOrRefuse(ServiceUrl, given.url);
    const url = dialectOf(typed) ? databaseUrl(databaseAddress(typed)) : typed;
    const name = parseOrRefuse(ServiceName, given.name ?? defaultServiceName(url));
    const flags = auth === "none" ? "" : `${auth ? ` --auth ${auth}` : ""} --token-stdin`;
    return {
      registered: false,
      form: `/app/services?${new URLSearchParams({ register: url, name, ...(auth && { auth }) })}`,
      command: `signalbox registry register '${url.replaceAll("'", "%27")}' --name ${name}${flags}`,
    };
  },
});

export const tools: Tool[] = [
  apiRequest,
  proposePlan,
  undoPlan,
  undoChange,
  list,
  reference,
  check,
  prepareRegistration,
];
