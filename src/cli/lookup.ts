import type { AgentSummary } from "../api/agents.ts";
import type { Client } from "../api/client.ts";
import { LIMITS } from "../api/limits.ts";
import type { Thread } from "../api/threads.ts";
import { CliError } from "./failure.ts";
import { expandId } from "./ids.ts";

const SUMMARY_FIELDS = ["thread_id", "status", "metadata", "created_at", "updated_at"] as const;

export type ThreadSummary = Pick<Thread, (typeof SUMMARY_FIELDS)[number]>;

export const recentThreads = (client: Client, limit: number, query?: string): Promise<ThreadSummary[]> =>
  client.json("POST", "/threads/search", {
    body: { limit, query, sort_by: "updated_at", select: SUMMARY_FIELDS },
  });

export async function findThread(client: Client, typedId: string): Promise<Thread> {
  const id = await expandId("thread", typedId, async () =>
    (await recentThreads(client, LIMITS.pageItems)).map(({ thread_id }) => thread_id),
  );
  return client.json("GET", `/threads/${id}`);
}

export const listAgents = (client: Client): Promise<AgentSummary[]> => client.json("GET", "/agents");

export async function findAgent(client: Client, name: string): Promise<AgentSummary> {
  const agents = await listAgents(client);
  const agent = agents.find(({ id }) => id === name.toLowerCase());
  if (agent) return agent;
  const hint = `The agents are: ${agents.map(({ id }) => id).join(", ")}.`;
  throw new CliError("not_found", `There is no agent "${name}".`, hint);
}
