import { readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parseEnv } from "node:util";
import { CliError } from "../failure.ts";
import { CHECKOUT, commandLine, workingFolder } from "../invocation.ts";
import { checkedKey, DEFAULT_URL, isLoopback, serverUrl } from "./address.ts";
import { readLogin } from "./saved-login.ts";

export interface ConnectionFlags {
  url?: string;
  token?: string;
  data?: string;
}

export interface Connection {
  url: string;
  token: string;
  urlSource: string;
  tokenSource: string;
}

/** One place that can name a server, a key, or both. A key that comes with a server is for that one only. */
interface Source {
  name: string;
  url?: string;
  token?: string;
}

function readIfPresent(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8").trim() || undefined;
  } catch {
    return undefined;
  }
}

function source(name: string, url: string | undefined, token: string | undefined): Source {
  return { name, url: url?.trim() ? serverUrl(url, name) : undefined, token: token?.trim() || undefined };
}

const fromSettings = (name: string, settings: NodeJS.Dict<string>): Source =>
  source(name, settings.SIGNALBOX_URL, settings.SIGNALBOX_TOKEN);

function fromDotEnv(): Source {
  const files = [workingFolder(), process.cwd()].map((folder) => join(folder, ".env"));
  const file = files.find(readIfPresent);
  return file ? fromSettings(file, parseEnv(readIfPresent(file) ?? "")) : { name: ".env" };
}

function withParents(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...withParents(dirname(folder))];
}

const keyIn = (folder: string): string | undefined => readIfPresent(join(folder, "auth_token"));

/** Anyone can leave a folder in a shared parent such as /tmp, and so choose where questions would go. */
const isOwn = (folder: string): boolean => !process.getuid || statSync(folder).uid === process.getuid();

function fromDataFolder(named: string | undefined): Source | undefined {
  const folder = named
    ? resolve(workingFolder(), named)
    : [...withParents(workingFolder()), CHECKOUT]
        .map((parent) => join(parent, ".signalbox"))
        .find((candidate) => keyIn(candidate) && isOwn(candidate));
  if (!folder) return undefined;
  const key = keyIn(folder);
  if (!key) throw new CliError("usage", `${folder} is not a data folder: it has no readable auth_token.`);
  return source(folder, readIfPresent(join(folder, "url")) ?? DEFAULT_URL, key);
}

function noKey(url: string | undefined): CliError {
  if (url)
    return new CliError(
      "unauthorized",
      `There is no API key for ${url}.`,
      `Save one: ${commandLine("login", url)}`,
    );
  const hint = `Start one here:  ${commandLine("serve")}\nOr use another:  ${commandLine("login", "URL")}`;
  return new CliError("unreachable", "No Signalbox server was found.", hint);
}

function survey(flags: ConnectionFlags): { server?: Source; key?: Source } {
  const given = source("the command line", flags.url, flags.token);
  const environment = fromSettings("the environment", process.env);
  const dotEnv = fromDotEnv();
  const local = fromDataFolder(flags.data);
  const login = readLogin();
  const kept = [local, login && { name: "the saved login", ...login }].filter((each) => each !== undefined);

  const server = [given, environment, dotEnv, ...kept].find(({ url }) => url);
  const url = server?.url ?? DEFAULT_URL;
  // A key that lies alone in `.env` is meant for the usual server, not for whichever `--url` names.
  const usualUrl = [dotEnv, environment, ...kept].find((each) => each.url)?.url ?? DEFAULT_URL;
  const key = [given, environment, { ...dotEnv, url: usualUrl }, ...kept].find(
    (each) => each.token && (each.url ?? url) === url,
  );
  return { server, key: key ?? (isLoopback(url) ? local : undefined) };
}

/** The server that commands would go to, whether or not there is a key for it. */
export const findServer = (flags: ConnectionFlags): Source | undefined => survey(flags).server;

export function findConnection(flags: ConnectionFlags): Connection {
  const { server, key } = survey(flags);
  if (!key?.token) throw noKey(server?.url);
  return {
    url: server?.url ?? DEFAULT_URL,
    token: checkedKey(key.token, key.name),
    urlSource: server?.name ?? "the defaults",
    tokenSource: key.name,
  };
}
