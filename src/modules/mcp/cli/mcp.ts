import type { Command } from "commander";
import type { Cli } from "../../../cli/cli.ts";
import { CliError } from "../../../cli/failure.ts";
import { allItems } from "../../../cli/pages.ts";
import { readStdin } from "../../../cli/terminal/piped-input.ts";
import { formatTable } from "../../../cli/terminal/table.ts";
import type { Options } from "../../../shared/client-types.ts";
import { clip } from "../../../shared/text.ts";
import type { McpServer, McpServerChanges } from "../contract/mcp.ts";

interface ServerOptions {
  address?: string;
  via?: string;
  tokenStdin?: boolean;
  header?: string;
  oauth?: boolean;
  clientId?: string;
  clientSecretStdin?: boolean;
  scope?: string;
  description?: string;
  agents?: string;
}

const withAccess = (command: Command): Command =>
  command
    .option("--via <connector|none>", "reach it through this connector")
    .option("--token-stdin", "read its token from stdin")
    .option(
      "--header <name>",
      "the header that carries the token (default: Authorization, as a bearer token)",
    )
    .option("--oauth", "sign in with OAuth, in place of a token")
    .option("--client-id <id|none>", "an OAuth client that you registered (default: Signalbox registers one)")
    .option("--client-secret-stdin", "read that client's secret from stdin")
    .option(
      "--scope <scopes|none>",
      "the OAuth scopes, with spaces between them (default: those that it asks for)",
    )
    .option("--description <text>", "tells agents when to use it");

const orNone = (typed: string | undefined): string | null | undefined => (typed === "none" ? null : typed);

async function fieldsOf(options: ServerOptions): Promise<McpServerChanges> {
  const { address, via, tokenStdin, oauth, clientId, clientSecretStdin, scope, agents, ...rest } = options;
  const usesOAuth = Boolean(oauth || clientId || clientSecretStdin || scope);
  if (usesOAuth && tokenStdin) throw new CliError("usage", "Give a token or use OAuth, and not both.");
  const secret = tokenStdin || clientSecretStdin ? await readStdin() : undefined;
  if (secret === "") throw new CliError("usage", `No ${tokenStdin ? "token" : "secret"} came on stdin.`);
  return {
    ...rest,
    ...(usesOAuth
      ? { oauth: { client_id: orNone(clientId), client_secret: secret, scope: orNone(scope) } }
      : { token: secret }),
    url: address,
    via: orNone(via),
    agents: agents?.split(/\s*,\s*/),
  };
}

/** One OAuth setting must not cost a server its token. */
async function requireNoToken(cli: Cli, name: string): Promise<void> {
  const servers = await allItems(cli.client(), "/mcp-servers");
  if (servers.some((server) => server.name === name && server.has_token && !server.oauth))
    throw new CliError("usage", `${name} uses a token. Add --oauth to drop it and sign in instead.`);
}

function signInNote({ name, oauth }: McpServer): string[] {
  if (!oauth || oauth.state === "signed_in") return [];
  const what = oauth.state === "lapsed" ? `The sign-in to ${name} has lapsed` : `${name} needs a sign-in`;
  return [`${what}. Run: signalbox mcp sign-in ${name}`];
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
  const table = rows.length > 0 ? [formatTable(["SERVER", "TOOL", "USE", "DESCRIPTION"], rows)] : [];
  return [...table, ...servers.flatMap(signInNote)].join("\n") || "No tools are offered.";
}

export function addMcpCommands(cli: Cli): void {
  const mcp = cli.program.command("mcp").description("give agents the tools of remote MCP servers");
  const show = (server: McpServer): void => cli.show(server, toolTable([server]));
  const change = async (
    server: string,
    body: Options<"PATCH", "/mcp-servers/{server}">["body"],
  ): Promise<void> =>
    show(await cli.client().request("PATCH", "/mcp-servers/{server}", { params: { server }, body }));

  withAccess(mcp.command("add <name> <address>"))
    .description("register a server that speaks Streamable HTTP")
    .option("--agents <a,b>", "the agents that can load it", "core")
    .action(async (name: string, url: string, options: ServerOptions) => {
      const body = { ...(await fieldsOf(options)), name, url };
      show(await cli.client().request("POST", "/mcp-servers", { body }));
    });

  withAccess(mcp.command("change <name>"))
    .description("change its address, credentials, description or agents, and keep the rest")
    .option("--address <url>", "move it; as with --via, its credentials and read-only marks are dropped")
    .option("--agents <a,b>", "the agents that can load it")
    .action(async (name: string, options: ServerOptions) => {
      const body = await fieldsOf(options);
      if (body.oauth && !options.oauth) await requireNoToken(cli, name);
      await change(name, body);
    });

  mcp
    .command("sign-in <name>")
    .description("start signing in to it with OAuth")
    .option("--finish <address>", "finish with the address that the browser was sent back to")
    .action(async (server: string, { finish }: { finish?: string }) => {
      if (finish) {
        const { state, ...answer } = Object.fromEntries(URL.parse(finish)?.searchParams ?? []);
        if (!state) throw new CliError("usage", "That address has no state. Copy all of it, in quotes.");
        return show(await cli.client().request("POST", "/mcp-sign-ins", { body: { ...answer, state } }));
      }
      const started = await cli
        .client()
        .request("POST", "/mcp-servers/{server}/sign-in", { params: { server } });
      const lines = [
        "Open this within ten minutes, in a browser that is signed in to Signalbox as you:",
        started.url,
        `In any other browser, copy the address at which it ends, and run: signalbox mcp sign-in ${server} --finish 'ADDRESS'`,
      ];
      cli.show(started, lines.join("\n\n"));
    });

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
