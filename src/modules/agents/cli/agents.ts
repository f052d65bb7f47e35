import type { Cli } from "../../../cli/cli.ts";
import { findAgent, listAgents } from "../../../cli/lookup.ts";
import { formatTable } from "../../../cli/terminal/table.ts";
import type { AgentSummary } from "../../../shared/agents.ts";

const markedId = ({ id, active }: AgentSummary): string => `${active ? "*" : " "} ${id}`;

export function addAgentCommands(cli: Cli): void {
  cli.program
    .command("list")
    .description("list the agents; * marks the active one")
    .action(async () => {
      const agents = await listAgents(cli.client());
      const rows = agents.map((agent) => [markedId(agent), agent.description, agent.location]);
      cli.show(agents, formatTable(["  ID", "DESCRIPTION", "LOCATION"], rows));
    });

  const workspace = cli.program
    .command("workspace")
    .description("see or change your active agent and time zone");

  workspace
    .command("list")
    .description("list the agents with their version and source; * marks the active one")
    .action(async () => {
      const agents = await listAgents(cli.client());
      const rows = agents.map((agent) => [markedId(agent), agent.version, agent.source]);
      cli.show(agents, formatTable(undefined, rows));
    });

  workspace
    .command("use <name>")
    .description("set the agent that takes a new question when no keyword matches")
    .action(async (name: string) => {
      const client = cli.client();
      const { id } = await findAgent(client, name);
      const { active_agent } = await client.request("PATCH", "/me", { body: { active_agent: id } });
      cli.show({ active_agent }, `The active agent is now ${active_agent}.`);
    });

  workspace
    .command("timezone [name]")
    .description('see or set your time zone for runs that name none, such as Europe/Berlin; "none" clears it')
    .action(async (name: string | undefined) => {
      const client = cli.client();
      const { timezone } = await (name === undefined
        ? client.request("GET", "/me")
        : client.request("PATCH", "/me", { body: { timezone: name === "none" ? null : name } }));
      cli.show({ timezone }, timezone ?? "None is set, so UTC is used.");
    });
}
