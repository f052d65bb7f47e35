import { complain, countTrial, range, textOf, trial, useTool } from "../limits/trial.ts";
import { MCP_TOKEN, startTicketDesk } from "../support/mcp.ts";
import { ask, connect } from "../support/tenant.ts";

const adding = (path, bodyOf) => (tenant) => (n) => tenant.ok("POST", path, bodyOf(n));

const register = (tenant, { url }, name = "desk") =>
  tenant.ok("POST", "/mcp-servers", { name, url, token: MCP_TOKEN });

const registerWith = async (tenant, moreTools) => register(tenant, await startTicketDesk({ moreTools }));

async function deliveries(tenant, count) {
  const { id } = await tenant.ok("POST", "/webhooks", { url: `${tenant.url}/health`, runs: "named" });
  const sent = [];
  for (const _ of range(count)) sent.push(await tenant.ok("POST", `/webhooks/${id}/ping`));
  const { items } = await tenant.ok("GET", `/webhooks/${id}/deliveries?limit=1000`);
  await tenant.ok("DELETE", `/webhooks/${id}`);
  complain(items.at(-1).id !== sent[0].id && `kept ${items.length}`);
}

export const TRIALS = [
  countTrial(
    "schedules",
    /100 schedules/,
    adding("/runs/crons", () => ({ schedule: "@yearly", ...ask("a") })),
  ),
  countTrial(
    "triggers",
    /50 triggers/,
    adding("/triggers", () => ({ name: "T", prompt: "a" })),
  ),
  countTrial(
    "webhooks",
    /10 webhooks/,
    adding("/webhooks", (n) => ({ url: `https://hooks.invalid/${n}`, runs: "named" })),
  ),
  trial("webhookDeliveries", /kept 1000/, deliveries, { far: 2, slow: true }),
  trial("triggerPayloadBytes", /256 KB/, async (tenant, bytes) => {
    const { token } = await tenant.ok("POST", "/triggers", { name: "T", prompt: "a" });
    await connect(tenant.url, token).ok("POST", "/triggers/fire", textOf(bytes));
  }),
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
