import { useQuery } from "@tanstack/react-query";
import type { AgentSummary } from "../../../src/api/agents.ts";
import { api } from "../lib/api.ts";

const FRESH_MS = 60_000;
const RETRY_MS = 5000;

/** The server lists core first. Empty until it has answered. */
export function useAgents(): AgentSummary[] {
  const { data = [] } = useQuery({
    queryKey: ["agents"],
    queryFn: () => api.json<AgentSummary[]>("GET", "/agents"),
    staleTime: FRESH_MS,
    refetchInterval: ({ state }) => state.status === "error" && RETRY_MS,
  });
  return data;
}

export const useAgentName = (agentId: string | undefined): string | undefined =>
  useAgents().find(({ id }) => id === agentId)?.name ?? agentId;
