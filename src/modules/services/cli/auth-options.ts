import type { Command } from "commander";
import { oneOf } from "../../../cli/arguments.ts";
import { CliError } from "../../../cli/failure.ts";
import { askSecret } from "../../../cli/terminal/dialogs.ts";
import { readStdin } from "../../../cli/terminal/piped-input.ts";
import { keyboard } from "../../../cli/terminal/prompt.ts";
import { dialectOf } from "../contract/databases.ts";
import { AuthType, type NewAuth } from "../contract/services.ts";

export interface AuthOptions {
  auth?: AuthType;
  tokenStdin?: boolean;
  username?: string;
  header?: string;
  loginPath?: string;
}

export const withAuth = (command: Command): Command =>
  command
    .option("--auth <type>", `${AuthType.options.join(", ")} (default: guessed)`, oneOf(AuthType.options))
    .option("--token-stdin", "read the service's token or password from stdin")
    .option("--username <name>", "for basic and login auth")
    .option("--header <name>", "the header that carries the token")
    .option("--login-path <path>", "where the name and password are posted for a token");

function impliedType({ header, loginPath, username }: AuthOptions): AuthType | undefined {
  if (header) return "header";
  if (loginPath) return "login";
  return username ? "basic" : undefined;
}

/** The secret comes from stdin or a hidden prompt, never from an argument. `offers` asks even if no option did. */
export async function authOf(
  url: string,
  options: AuthOptions,
  offers: boolean,
): Promise<NewAuth | undefined> {
  const { auth: type = impliedType(options), tokenStdin, username, header, loginPath } = options;
  if (type === "none") return { type };
  let secret = "";
  if (tokenStdin) secret = await readStdin();
  else if (keyboard() && (type || offers) && !URL.parse(url)?.password) {
    const kind = type === "basic" || type === "login" || dialectOf(url) ? "Password" : "Token";
    secret = await askSecret(`${kind} for ${url}${type ? "" : " (Enter for none)"}`);
  }
  if (secret) return { type, secret, username, header, login_path: loginPath };
  if (tokenStdin) throw new CliError("usage", "No token came on stdin.");
  if (!type) return undefined;
  const hint = "Type it at a terminal, or pipe it in with --token-stdin.";
  throw new CliError("usage", `${type} auth needs a secret.`, hint);
}
