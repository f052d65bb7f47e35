import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import type { AgentSummary } from "../../../src/shared/agents.ts";
import { api } from "./api.ts";
import { refresh } from "./queries.ts";
import { AUTO } from "./saved-state.ts";

const FRESH_MS = 60_000;
const RETRY_MS = 5000;

/** The team's agents, with the default one first. Empty until the server has answered. */
export function useAgents(): AgentSummary[] {
  const { data = [] } = useQuery({
    queryKey: ["/agents"],
    queryFn: () => api.request("GET", "/agents"),
    staleTime: FRESH_MS,
    refetchInterval: ({ state }) => state.status === "error" && RETRY_MS,
  });
  return data;
}

export const refreshAgents = (): Promise<void> => refresh("/agents");

export const useAgentName = (agentId: string | undefined): string | undefined =>
  useAgents().find(({ id }) => id === agentId)?.name ?? agentId;

export function useIsRemoved(agentId: string): boolean {
  const agents = useAgents();
  const isMissing = agents.length > 0 && agentId !== AUTO && !agents.some(({ id }) => id === agentId);
  // The agent may have been installed since the list was read.
  useEffect(() => {
    if (isMissing) void refreshAgents();
  }, [isMissing]);
  return isMissing;
}
