import { createClient } from "../../shared/client.ts";
import type { Cli } from "../cli.ts";
import { checkedKey, isLoopback, serverUrl } from "../connection/address.ts";
import { findServer } from "../connection/find.ts";
import { forgetLogin, loginFile, readLogin, saveLogin } from "../connection/saved-login.ts";
import { CliError } from "../failure.ts";
import { commandLine } from "../invocation.ts";
import { askSecret } from "../terminal/dialogs.ts";
import { note } from "../terminal/output.ts";
import { readStdin } from "../terminal/piped-input.ts";
import { keyboard } from "../terminal/prompt.ts";
import { withStatus } from "../terminal/status.ts";
import { localTime } from "../terminal/time.ts";

interface LoginOptions {
  link?: boolean;
  tokenStdin?: boolean;
}

function promptForKey(url: string): Promise<string> {
  if (!keyboard())
    throw new CliError("usage", "There is no terminal to ask for the key.", "Pipe it in with --token-stdin.");
  return askSecret(`API key for ${url}`);
}

async function logIn(cli: Cli, { tokenStdin }: LoginOptions): Promise<void> {
  const flags = cli.options();
  const url = findServer(flags)?.url;
  if (!url)
    throw new CliError(
      "usage",
      "Name the server.",
      `For example: ${commandLine("login", "https://signalbox.example.com")}`,
    );
  if (url.startsWith("http:") && !isLoopback(url))
    note("This address is not https, so the key travels unencrypted.", "yellow");

  const typed = tokenStdin ? await readStdin() : (flags.token ?? (await promptForKey(url)));
  const token = checkedKey(typed.trim(), "your input");
  const me = await withStatus("Checking the key", createClient(url, token).request("GET", "/me"));
  const summary = `Logged in to ${me.tenant.name} at ${url} as ${me.email ?? me.role}.`;
  saveLogin({ url, token });
  cli.show({ url, ...me }, summary);
  note(`The key is saved in ${loginFile()}.`);

  const usual = findServer({});
  if (usual && usual.url !== url)
    note(
      `From here, commands still go to ${usual.url}, named by ${usual.name}. Add --url ${url} to use this login.`,
      "yellow",
    );
}

async function printLink(cli: Cli): Promise<void> {
  const link = await cli.client().request("POST", "/auth/links");
  cli.show(link, link.url);
  note(`Open it in a browser. It works once, until ${localTime(link.expires_at)}.`);
}

export function addLoginCommands(cli: Cli): void {
  cli.program
    .command("login [url]")
    .description("save a server's address and API key")
    .option("--token-stdin", "read the key from stdin")
    .option("--link", "print a single-use link that signs you in to the web app")
    .action((url: string | undefined, options: LoginOptions) => {
      if (url !== undefined) cli.program.setOptionValue("url", serverUrl(url, "the command line"));
      return options.link ? printLink(cli) : logIn(cli, options);
    });

  cli.program
    .command("whoami")
    .description("show the server, team and role that commands use")
    .action(async () => {
      const me = await cli.client().request("GET", "/me");
      const url = cli.connection?.url;
      cli.show(
        { url, ...me },
        `Logged in to ${me.tenant.name} at ${url} as ${me.email ? `${me.email} (${me.role})` : me.role}.`,
      );
    });

  cli.program
    .command("logout")
    .description("forget the saved address and key")
    .action(() => {
      const url = readLogin()?.url ?? null;
      forgetLogin();
      cli.show({ logged_out: url }, url ? `Logged out of ${url}.` : "No login was saved.");
    });
}
