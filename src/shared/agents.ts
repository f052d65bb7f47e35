import { z } from "zod";
import { Id, JsonObject, Label, limit, Metadata, offset, Timestamp, withDefault } from "./common.ts";
import { ContextSettings, RunConfig } from "./runs.ts";

export const DEFAULT_AGENT = "core";

/** In place of an agent: keep the thread's binding, or route if it has none. */
export const AUTO_AGENT = "auto";

export const AgentSummary = z
  .object({
    id: z.string(),
    name: z.string(),
    description: z.string(),
    version: z.string(),
    source: z.enum(["builtin", "user", "managed"]),
    location: z.string().describe("Where the agent is defined"),
    default: z.boolean(),
    active: z.boolean().describe("Takes the caller's new threads when no keyword matches"),
  })
  .meta({ id: "Agent" });
export type AgentSummary = z.infer<typeof AgentSummary>;

export const Assistant = z
  .object({
    assistant_id: z.string(),
    graph_id: z.string(),
    name: z.string(),
    description: z.string().nullable(),
    config: RunConfig,
    context: JsonObject,
    metadata: JsonObject,
    version: z.number(),
    created_at: Timestamp,
    updated_at: Timestamp,
  })
  .meta({ id: "Assistant" });
export type Assistant = z.infer<typeof Assistant>;

export const AssistantFilter = z.object({
  graph_id: z.string().nullish(),
  name: z.string().nullish(),
  metadata: JsonObject.nullish(),
});
export type AssistantFilter = z.infer<typeof AssistantFilter>;

export const AssistantSearch = AssistantFilter.extend({
  limit: limit(10),
  offset,
  sort_by: z.enum(["assistant_id", "graph_id", "name", "created_at", "updated_at"]).nullish(),
  sort_order: withDefault(z.enum(["asc", "desc"]), "desc"),
  select: z.array(z.string()).nullish(),
});

const Description = z.string().max(2000).nullish();

export const NewAssistant = z.object({
  assistant_id: Id.nullish(),
  graph_id: z.string().max(200),
  name: withDefault(Label, "Untitled"),
  description: Description,
  config: withDefault(RunConfig, {}),
  context: withDefault(ContextSettings, {}),
  metadata: withDefault(Metadata, {}),
  if_exists: withDefault(z.enum(["raise", "do_nothing"]), "raise"),
});
export type NewAssistant = z.infer<typeof NewAssistant>;

export const AssistantChanges = z.object({
  graph_id: z.string().max(200).nullish(),
  name: Label.nullish(),
  description: Description,
  config: RunConfig.nullish(),
  context: ContextSettings.nullish(),
  metadata: Metadata.nullish(),
});
export type AssistantChanges = z.infer<typeof AssistantChanges>;

export const AssistantSchemas = z.object({
  graph_id: z.string(),
  input_schema: JsonObject,
  output_schema: JsonObject,
  state_schema: JsonObject,
  config_schema: JsonObject,
  context_schema: JsonObject,
});
export type AssistantSchemas = z.infer<typeof AssistantSchemas>;
