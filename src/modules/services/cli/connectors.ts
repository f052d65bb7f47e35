import type { Cli } from "../../../cli/cli.ts";
import { commandLine } from "../../../cli/invocation.ts";
import { allItems } from "../../../cli/pages.ts";
import { note } from "../../../cli/terminal/output.ts";
import { formatTable } from "../../../cli/terminal/table.ts";
import { localTime } from "../../../cli/terminal/time.ts";
import type { Connector } from "../contract/connectors.ts";

function connectorTable(connectors: Connector[]): string {
  if (connectors.length === 0) return "No connectors.";
  const rows = connectors.map(({ name, online, last_seen, offer }) => [
    name,
    online ? "online" : "offline",
    last_seen ? localTime(last_seen) : "never",
    offer?.host ?? "-",
    offer?.allow.join(" ") || "-",
    offer?.devices.length ?? 0,
  ]);
  return formatTable(["NAME", "STATE", "LAST SEEN", "HOST", "ALLOWS", "DEVICES"], rows);
}

export function addConnectorCommands(cli: Cli): void {
  const connectors = cli.program.command("connectors").description("add, list or revoke connectors");

  connectors
    .command("list")
    .description("list the connectors, and whether each is online")
    .action(async () => {
      const found = await allItems(cli.client(), "/connectors");
      cli.show(found, connectorTable(found));
    });

  connectors
    .command("add <name>")
    .description("add a connector, and print its token once")
    .action(async (name: string) => {
      const added = await cli.client().request("POST", "/connectors", { body: { name } });
      cli.show(added, added.token);
      const start = commandLine(
        "connect",
        "--url",
        String(cli.connection?.url),
        "--token-file",
        "FILE",
        "--allow",
        "URL",
      );
      note(`Keep it now: it is not shown again. Inside your network, run: ${start}`);
    });

  connectors
    .command("revoke <name>")
    .description("end a connector's token, and stop its process")
    .action(async (name: string) => {
      await cli.client().request("DELETE", "/connectors/{connector}", { params: { connector: name } });
      cli.show({ revoked: name }, `Revoked the connector ${name}.`);
    });
}
