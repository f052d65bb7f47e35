import type { Cli } from "../../../cli/cli.ts";
import { CliError } from "../../../cli/failure.ts";
import { allItems } from "../../../cli/pages.ts";
import { readStdin } from "../../../cli/terminal/piped-input.ts";
import { formatTable } from "../../../cli/terminal/table.ts";
import type { Options } from "../../../shared/client-types.ts";
import { clip } from "../../../shared/text.ts";
import type { McpServer } from "../contract/mcp.ts";

interface ServerOptions {
  tokenStdin?: boolean;
  header?: string;
  description?: string;
  agents?: string;
}

async function fieldsOf({
  tokenStdin,
  agents,
  ...rest
}: ServerOptions): Promise<
  Pick<ServerOptions, "header" | "description"> & { token?: string; agents?: string[] }
> {
  const token = tokenStdin ? await readStdin() : undefined;
  if (token === "") throw new CliError("usage", "No token came on stdin.");
  return { ...rest, token, agents: agents?.split(/\s*,\s*/) };
}

function toolTable(servers: McpServer[]): string {
  const rows = servers.flatMap(({ name, tools }) =>
    tools.map((tool) => [
      name,
      tool.name,
      tool.read_only ? "read-only" : "needs approval",
      clip(tool.description, 60),
    ]),
  );
  if (servers.length === 0) return "No MCP servers.";
  return rows.length > 0
    ? formatTable(["SERVER", "TOOL", "USE", "DESCRIPTION"], rows)
    : "No tools are offered.";
}

export function addMcpCommands(cli: Cli): void {
  const mcp = cli.program.command("mcp").description("give agents the tools of remote MCP servers");
  const show = (server: McpServer): void => cli.show(server, toolTable([server]));
  const change = async (
    server: string,
    body: Options<"PATCH", "/mcp-servers/{server}">["body"],
  ): Promise<void> =>
    show(await cli.client().request("PATCH", "/mcp-servers/{server}", { params: { server }, body }));

  mcp
    .command("add <name> <address>")
    .description("register a server that speaks Streamable HTTP")
    .option("--token-stdin", "read its token from stdin")
    .option(
      "--header <name>",
      "the header that carries the token (default: Authorization, as a bearer token)",
    )
    .option("--description <text>", "tells agents when to use it")
    .option("--agents <a,b>", "the agents that can load it", "core")
    .action(async (name: string, url: string, options: ServerOptions) => {
      const body = { name, url, ...(await fieldsOf(options)) };
      show(await cli.client().request("POST", "/mcp-servers", { body }));
    });

  mcp
    .command("change <name>")
    .description("change its token, description or agents")
    .option("--token-stdin", "read a new token from stdin")
    .option("--description <text>", "tells agents when to use it")
    .option("--agents <a,b>", "the agents that can load it")
    .action(async (name: string, options: ServerOptions) => change(name, await fieldsOf(options)));

  mcp
    .command("list")
    .description("list the servers' tools")
    .action(async () => {
      const servers = await allItems(cli.client(), "/mcp-servers");
      cli.show(servers, toolTable(servers));
    });

  mcp
    .command("read-only <name> <tool...>")
    .description("let agents call these tools with no approval")
    .option("--undo", "have them need approval again")
    .action((name: string, tools: string[], { undo }: { undo?: boolean }) =>
      change(name, { read_only: Object.fromEntries(tools.map((tool) => [tool, !undo])) }),
    );

  mcp
    .command("refresh <name>")
    .description("read its tools again; one that has changed needs approval again")
    .action(async (name: string) =>
      show(await cli.client().request("POST", "/mcp-servers/{server}/refresh", { params: { server: name } })),
    );

  mcp
    .command("remove <name>")
    .description("remove a server and its token")
    .action(async (name: string) => {
      await cli.client().request("DELETE", "/mcp-servers/{server}", { params: { server: name } });
      cli.show({ deleted: name }, `Removed ${name}.`);
    });
}
