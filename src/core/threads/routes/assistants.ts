import { orderBy } from "es-toolkit";
import type { Assistant, AssistantFilter } from "../../../shared/agents.ts";
import { ApiError } from "../../../shared/errors.ts";
import { ASSISTANT_ROUTES } from "../../../shared/routes/assistants.ts";
import { requireTopLevelAgent, topLevelAgents } from "../../engine/agents.ts";
import { implement, type MemberContext } from "../../http/route.ts";
import { contains, selectFields } from "../../platform/json.ts";
import { assistantOf, findAgentAssistant, LOOP_GRAPH, schemasOf } from "../../protocol/assistants.ts";
import { requireAssistant } from "../open.ts";

async function matching({ catalog, tenant }: MemberContext, filter: AssistantFilter): Promise<Assistant[]> {
  return [...topLevelAgents(catalog).map(assistantOf), ...(await tenant.listAssistants())]
    .filter(({ graph_id }) => !filter.graph_id || graph_id === filter.graph_id)
    .filter(({ name }) => name.toLowerCase().includes(filter.name?.toLowerCase() ?? ""))
    .filter(({ metadata }) => contains(metadata, filter.metadata ?? {}));
}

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

export const assistantRoutes = implement(ASSISTANT_ROUTES, {
  searchAssistants: async (c) => {
    const { sort_by, sort_order, offset, limit, select } = c.body;
    const found = await matching(c, c.body);
    const sorted = sort_by ? orderBy(found, [sort_by], [sort_order]) : found;
    const end = offset + limit;
    const page = sorted.slice(offset, end).map((assistant) => selectFields(assistant, select));
    return Response.json(page, { headers: end < found.length ? { "x-pagination-next": String(end) } : {} });
  },

  countAssistants: async (c) => (await matching(c, c.body)).length,

  createAssistant: ({ catalog, tenant, actor, body }) => {
    requireTopLevelAgent(catalog, body.graph_id);
    const builtIn = body.assistant_id && findAgentAssistant(catalog, body.assistant_id);
    if (!builtIn) return tenant.createAssistant(actor, body);
    if (body.if_exists === "do_nothing") return builtIn;
    throw new ApiError("conflict", `Assistant ${body.assistant_id} already exists.`);
  },

  getAssistant: named,

  updateAssistant: (c) => {
    if (c.body.graph_id != null) requireTopLevelAgent(c.catalog, c.body.graph_id);
    return c.tenant.updateAssistant(c.actor, customId(c), c.body);
  },

  deleteAssistant: (c) => {
    if (c.query.delete_threads)
      throw new ApiError("not_supported", "delete_threads is not supported. Delete each thread.");
    return c.tenant.deleteAssistant(c.actor, customId(c));
  },

  listAssistantVersions: async (c) => {
    const assistant = await named(c);
    const stored = await c.tenant.assistantVersions(assistant.assistant_id);
    return (stored.length > 0 ? stored : [assistant])
      .filter(({ metadata }) => contains(metadata, c.body.metadata ?? {}))
      .slice(c.body.offset, c.body.offset + c.body.limit);
  },

  setLatestAssistantVersion: (c) => c.tenant.useAssistantVersion(c.actor, customId(c), c.body.version),

  getAssistantGraph: (c) => named(c).then(() => LOOP_GRAPH),

  getAssistantSchemas: async (c) => schemasOf(await named(c)),

  getAssistantSubgraphs: (c) => named(c).then(() => ({})),
});
