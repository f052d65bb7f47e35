import { Command } from "commander";
import { type Client, createClient } from "../shared/client.ts";
import { VERSION } from "../shared/version.ts";
import {
  type Connection,
  type ConnectionFlags,
  findConnection,
  findOperatorConnection,
} from "./connection/find.ts";
import type { Registry, Session } from "./module.ts";
import { print, printJson } from "./terminal/output.ts";
import { withStatus } from "./terminal/status.ts";

export interface GlobalOptions extends ConnectionFlags {
  json?: boolean;
}

/** What every group of commands is given. */
export interface Cli {
  program: Command;
  registry: Registry;
  /** Known once `client` or `operator` has been called. */
  connection?: Connection;
  options(): GlobalOptions;
  client(): Client;
  /** The same server, with the operator's key. */
  operator(): Client;
  /** Prints `data` under `--json`, and `text` otherwise. */
  show(data: unknown, text: string): void;
}

export const sessionOf = (cli: Cli): Session => ({
  client: cli.client(),
  options: cli.options(),
  registry: cli.registry,
});

function clientFor({ url, token }: Connection): Client {
  const client = createClient(url, token);
  return {
    ...client,
    request: (method, path, ...options) =>
      withStatus("Waiting for the server", client.request(method, path, ...options)),
  };
}

export function createCli(registry: Registry): Cli {
  const program = new Command("signalbox")
    .description("Ask Signalbox's agents a question, or run one of the commands below.")
    .usage('[options] ["question" | command]')
    .option("--url <url>", "the server (default: SIGNALBOX_URL, a local server, or the saved login)")
    .option("--token <key>", "the API key (default: SIGNALBOX_TOKEN, or the key found with the server)")
    .option("--data <folder>", "a local server's data folder (default: the nearest .signalbox)")
    .option("--json", "print JSON")
    .version(VERSION, "-V, --version", "print the version")

    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError(
      'Add --help to see how it is used. To send the words as a question, put "ask" before them.',
    )
    .exitOverride();

  const cli: Cli = {
    program,
    registry,
    options: () => program.opts<GlobalOptions>(),
    client() {
      cli.connection ??= findConnection(cli.options());
      return clientFor(cli.connection);
    },
    operator() {
      cli.connection ??= findOperatorConnection(cli.options());
      return clientFor(cli.connection);
    },
    show: (data, text) => (cli.options().json ? printJson(data) : print(text)),
  };
  return cli;
}
