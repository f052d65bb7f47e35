import { z } from "zod";
import {
  Assistant,
  AssistantChanges,
  AssistantFilter,
  AssistantSchemas,
  AssistantSearch,
  NewAssistant,
} from "../agents.ts";
import { Flag, JsonObject, limit, offset } from "../common.ts";
import { defineRoutes } from "../route.ts";

const AssistantGraph = z.object({
  nodes: z.array(z.looseObject({ id: z.string() })),
  edges: z.array(z.looseObject({ source: z.string(), target: z.string() })),
});

export const ASSISTANT_ROUTES = defineRoutes("Assistants", {
  searchAssistants: {
    method: "POST",
    path: "/assistants/search",
    summary: "List assistants",
    access: "viewer",
    body: AssistantSearch,
    reply: z.array(Assistant.partial()),
  },
  countAssistants: {
    method: "POST",
    path: "/assistants/count",
    summary: "Count assistants",
    access: "viewer",
    body: AssistantFilter,
    reply: z.number(),
  },
  createAssistant: {
    method: "POST",
    path: "/assistants",
    summary: "Create an assistant",
    access: "member",
    body: NewAssistant,
    reply: Assistant,
  },
  getAssistant: {
    method: "GET",
    path: "/assistants/{assistant_id}",
    summary: "Get an assistant by its UUID or its agent's id",
    access: "viewer",
    params: z.object({ assistant_id: z.string().max(200) }),
    reply: Assistant,
  },
  updateAssistant: {
    method: "PATCH",
    path: "/assistants/{assistant_id}",
    summary: "Make a new version of an assistant",
    access: "member",
    params: z.object({ assistant_id: z.string().max(200) }),
    body: AssistantChanges,
    reply: Assistant,
  },
  deleteAssistant: {
    method: "DELETE",
    path: "/assistants/{assistant_id}",
    summary: "Delete an assistant",
    access: "member",
    params: z.object({ assistant_id: z.string().max(200) }),
    query: z.object({ delete_threads: Flag }),
  },
  listAssistantVersions: {
    method: "POST",
    path: "/assistants/{assistant_id}/versions",
    summary: "List an assistant's versions, newest first",
    access: "viewer",
    params: z.object({ assistant_id: z.string().max(200) }),
    body: z.object({ metadata: JsonObject.nullish(), limit: limit(10), offset }),
    reply: z.array(Assistant),
  },
  setLatestAssistantVersion: {
    method: "POST",
    path: "/assistants/{assistant_id}/latest",
    summary: "Choose the version that runs use",
    access: "member",
    params: z.object({ assistant_id: z.string().max(200) }),
    body: z.object({ version: z.number().int() }),
    reply: Assistant,
  },
  getAssistantGraph: {
    method: "GET",
    path: "/assistants/{assistant_id}/graph",
    summary: "The loop, drawn as a graph",
    access: "viewer",
    params: z.object({ assistant_id: z.string().max(200) }),
    reply: AssistantGraph,
  },
  getAssistantSchemas: {
    method: "GET",
    path: "/assistants/{assistant_id}/schemas",
    summary: "The schemas of an assistant's input, state and config",
    access: "viewer",
    params: z.object({ assistant_id: z.string().max(200) }),
    reply: AssistantSchemas,
  },
  getAssistantSubgraphs: {
    method: "GET",
    path: "/assistants/{assistant_id}/subgraphs",
    summary: "Always empty, since sub-agents are tool calls",
    access: "viewer",
    params: z.object({ assistant_id: z.string().max(200) }),
    reply: z.object({}),
  },
});

declare module "../route.ts" {
  interface RouteGroups {
    assistant: typeof ASSISTANT_ROUTES;
  }
}
