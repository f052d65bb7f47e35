import { orderBy } from "es-toolkit";
import { z } from "zod";
import {
  Assistant,
  AssistantChanges,
  AssistantFilter,
  AssistantSearch,
  NewAssistant,
} from "../../../shared/agents.ts";
import { Flag, JsonObject, limit, offset } from "../../../shared/common.ts";
import { ApiError } from "../../../shared/errors.ts";
import { requireTopLevelAgent, topLevelAgents } from "../../engine/agents.ts";
import { type MemberContext, type Route, route } from "../../http/route.ts";
import { contains, selectFields } from "../../platform/json.ts";
import { assistantOf, findAgentAssistant, LOOP_GRAPH, schemasOf } from "../../protocol/assistants.ts";
import { requireAssistant } from "./open.ts";

async function matching({ catalog, tenant }: MemberContext, filter: AssistantFilter): Promise<Assistant[]> {
  return [...topLevelAgents(catalog).map(assistantOf), ...(await tenant.listAssistants())]
    .filter(({ graph_id }) => !filter.graph_id || graph_id === filter.graph_id)
    .filter(({ name }) => name.toLowerCase().includes(filter.name?.toLowerCase() ?? ""))
    .filter(({ metadata }) => contains(metadata, filter.metadata ?? {}));
}

const search = route(
  {
    method: "post",
    path: "/assistants/search",
    summary: "List assistants",
    access: "viewer",
    body: AssistantSearch,
    reply: z.array(Assistant.partial()),
  },
  async (c) => {
    const { sort_by, sort_order, offset, limit, select } = c.body;
    const found = await matching(c, c.body);
    const sorted = sort_by ? orderBy(found, [sort_by], [sort_order]) : found;
    const end = offset + limit;
    const page = sorted.slice(offset, end).map((assistant) => selectFields(assistant, select));
    return Response.json(page, { headers: end < found.length ? { "x-pagination-next": String(end) } : {} });
  },
);

const count = route(
  {
    method: "post",
    path: "/assistants/count",
    summary: "Count assistants",
    access: "viewer",
    body: AssistantFilter,
    reply: z.number(),
  },
  async (c) => (await matching(c, c.body)).length,
);

const one = { path: "/assistants/{assistant_id}", params: z.object({ assistant_id: z.string().max(200) }) };

type OneContext = MemberContext & { params: { assistant_id: string } };

const named = (c: OneContext): Promise<Assistant> => requireAssistant(c, c.params.assistant_id);

/** The id of the assistant in the path, provided that it is a custom one. */
function customId({ catalog, params: { assistant_id } }: OneContext): string {
  if (!findAgentAssistant(catalog, assistant_id)) return assistant_id.toLowerCase();
  throw new ApiError(
    "forbidden",
    "An agent's own assistant cannot be changed. Create one with its graph_id.",
  );
}

const create = route(
  {
    method: "post",
    path: "/assistants",
    summary: "Create an assistant",
    access: "member",
    body: NewAssistant,
    reply: Assistant,
  },
  ({ catalog, tenant, actor, body }) => {
    requireTopLevelAgent(catalog, body.graph_id);
    const builtIn = body.assistant_id && findAgentAssistant(catalog, body.assistant_id);
    if (!builtIn) return tenant.createAssistant(actor, body);
    if (body.if_exists === "do_nothing") return builtIn;
    throw new ApiError("conflict", `Assistant ${body.assistant_id} already exists.`);
  },
);

const get = route(
  {
    ...one,
    method: "get",
    summary: "Get an assistant by its UUID or its agent's id",
    access: "viewer",
    reply: Assistant,
  },
  named,
);

const update = route(
  {
    ...one,
    method: "patch",
    summary: "Make a new version of an assistant",
    access: "member",
    body: AssistantChanges,
    reply: Assistant,
  },
  (c) => {
    if (c.body.graph_id != null) requireTopLevelAgent(c.catalog, c.body.graph_id);
    return c.tenant.updateAssistant(c.actor, customId(c), c.body);
  },
);

const remove = route(
  {
    ...one,
    method: "delete",
    summary: "Delete an assistant",
    access: "member",
    query: z.object({ delete_threads: Flag }),
  },
  (c) => {
    if (c.query.delete_threads)
      throw new ApiError("not_supported", "delete_threads is not supported. Delete each thread.");
    return c.tenant.deleteAssistant(c.actor, customId(c));
  },
);

const versions = route(
  {
    ...one,
    method: "post",
    path: `${one.path}/versions`,
    summary: "List an assistant's versions, newest first",
    access: "viewer",
    body: z.object({ metadata: JsonObject.nullish(), limit: limit(10), offset }),
    reply: z.array(Assistant),
  },
  async (c) => {
    const assistant = await named(c);
    const stored = await c.tenant.assistantVersions(assistant.assistant_id);
    return (stored.length > 0 ? stored : [assistant])
      .filter(({ metadata }) => contains(metadata, c.body.metadata ?? {}))
      .slice(c.body.offset, c.body.offset + c.body.limit);
  },
);

const latest = route(
  {
    ...one,
    method: "post",
    path: `${one.path}/latest`,
    summary: "Choose the version that runs use",
    access: "member",
    body: z.object({ version: z.number().int() }),
    reply: Assistant,
  },
  (c) => c.tenant.useAssistantVersion(c.actor, customId(c), c.body.version),
);

const description = (name: string, summary: string, describe: (assistant: Assistant) => JsonObject): Route =>
  route(
    { ...one, method: "get", path: `${one.path}/${name}`, summary, access: "viewer", reply: JsonObject },
    async (c) => describe(await named(c)),
  );

export const assistantRoutes: Route[] = [
  create,
  search,
  count,
  get,
  update,
  remove,
  versions,
  latest,
  description("graph", "The loop, drawn as a graph", () => LOOP_GRAPH),
  description("schemas", "The schemas of an assistant's input, state and config", schemasOf),
  description("subgraphs", "Always empty, since sub-agents are tool calls", () => ({})),
];
