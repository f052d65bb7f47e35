import { KB, MB } from "../../../shared/limits.ts";

export const MCP_LIMITS = {
  mcpServers: 10,
  mcpTools: 100,
  mcpToolBytes: 256 * KB,
  mcpReplyBytes: 2 * MB,
} as const;
