import { countTrial, range, textOf, trial, useTool } from "../limits/trial.ts";
import { MCP_TOKEN, startTicketDesk } from "../support/mcp.ts";

const register = (tenant, { url }, name = "desk") =>
  tenant.ok("POST", "/mcp-servers", { name, url, token: MCP_TOKEN });

const registerWith = async (tenant, moreTools) => register(tenant, await startTicketDesk({ moreTools }));

export const TRIALS = [
  countTrial("mcpServers", /10 MCP servers/, async (tenant) => {
    const desk = await startTicketDesk();
    return (n) => register(tenant, desk, `s${n}`);
  }),
  trial("mcpTools", /100 tools/, (tenant, count) =>
    registerWith(
      tenant,
      range(count - 2, () => "a"),
    ),
  ),
  trial("mcpToolBytes", /256 KB/, (tenant, bytes) => registerWith(tenant, [textOf(bytes)]), {
    near: 0.95,
    far: 4,
  }),
  trial(
    "mcpReplyBytes",
    /2 MB/,
    async (tenant, bytes) => {
      await register(tenant, await startTicketDesk());
      await tenant.ok("PATCH", "/mcp-servers/desk", { read_only: { close: true } });
      await useTool(tenant, "mcp_desk_close", { id: -bytes });
    },
    { near: 0.99 },
  ),
];
