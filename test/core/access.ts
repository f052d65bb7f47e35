import { ask } from "../support/tenant.ts";

export const PUBLIC = ["get /health", "get /ok", "get /info", "get /openapi.json"];

export const VIEWER_SENDS =
  /^post \/(threads|assistants|store)\/(.*\/)?(search|count|history|checkpoint|events|versions|namespaces)$/;

export const TENANT_WIDE = /^get \/assistants\/|^post \/assistants\/.*\/versions$/;

export const VIEWERS_TOOLS = ["read_result"];

export const params = async ({ victim, turn }) => ({
  thread_id: turn.thread,
  run_id: turn.runId,
  checkpoint_id: (await victim.sdk.threads.getState(turn.thread)).checkpoint.checkpoint_id,
  assistant_id: (await victim.sdk.assistants.create({ graphId: "core" })).assistant_id,
});

export const bodies = () => [
  [/^\/approvals\//, { type: "reject" }],
  [/\/runs(\/stream|\/wait)?$/, { ...ask("/tool list_agents"), if_not_exists: "create" }],
  [/\/commands$/, { id: 1, method: "run.start", params: ask("/tool list_agents") }],
  [/\/stream\/events$/, { channels: ["values"] }],
  [/\/latest$/, { version: 1 }],
];
