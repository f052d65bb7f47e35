import { orderBy } from "es-toolkit";
import { z } from "zod";
import { Assistant, AssistantFilter, AssistantSearch } from "../../api/agents.ts";
import { topLevelAgents } from "../../engine/agents.ts";
import { type MemberContext, type Route, route } from "../../http/route.ts";
import { contains, selectFields } from "../../platform/json.ts";
import { assistantOf } from "../../protocol/assistants.ts";
import { requireAssistant } from "./open.ts";

async function matching({ catalog }: MemberContext, filter: AssistantFilter): Promise<Assistant[]> {
  return topLevelAgents(catalog)
    .map(assistantOf)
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

const get = route(
  {
    method: "get",
    path: "/assistants/{assistant_id}",
    summary: "Get an assistant by its UUID, or an agent's by the agent's id",
    access: "viewer",
    params: z.object({ assistant_id: z.string().max(200) }),
    reply: Assistant,
  },
  (c) => requireAssistant(c, c.params.assistant_id),
);

export const assistantRoutes: Route[] = [search, count, get];
