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

/** Where one kind of key is kept. */
interface KeyKind {
  variable: string;
  file: string;
}

const MEMBER: KeyKind = { variable: "SIGNALBOX_TOKEN", file: "auth_token" };
const OPERATOR: KeyKind = { variable: "SIGNALBOX_OPERATOR_TOKEN", file: "operator_token" };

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

const fromSettings = (name: string, settings: NodeJS.Dict<string>, kind: KeyKind): Source =>
  source(name, settings.SIGNALBOX_URL, settings[kind.variable]);

function fromDotEnv(kind: KeyKind): Source {
  const files = [workingFolder(), process.cwd()].map((folder) => join(folder, ".env"));
  const file = files.find(readIfPresent);
  return file ? fromSettings(file, parseEnv(readIfPresent(file) ?? ""), kind) : { name: ".env" };
}

function withParents(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...withParents(dirname(folder))];
}

const keyIn = (folder: string): string | undefined => readIfPresent(join(folder, MEMBER.file));

/**
 * Only the user's own data folder is trusted. Anyone could put one in a shared parent such as /tmp, to receive
 * their questions.
 */
const isOwn = (folder: string): boolean => !process.getuid || statSync(folder).uid === process.getuid();

function fromDataFolder(named: string | undefined, kind: KeyKind): Source | undefined {
  const folder = named
    ? resolve(workingFolder(), named)
    : [...withParents(workingFolder()), CHECKOUT]
        .map((parent) => join(parent, ".signalbox"))
        .find((candidate) => keyIn(candidate) && isOwn(candidate));
  if (!folder) return undefined;
  if (!keyIn(folder))
    throw new CliError("usage", `${folder} is not a data folder: it has no readable auth_token.`);
  return source(
    folder,
    readIfPresent(join(folder, "url")) ?? DEFAULT_URL,
    readIfPresent(join(folder, kind.file)),
  );
}

function noKey(url: string | undefined, kind: KeyKind): CliError {
  if (url && kind === OPERATOR)
    return new CliError(
      "unauthorized",
      `There is no operator's key for ${url}.`,
      `Set SIGNALBOX_URL and ${kind.variable}, or name that server's data folder with --data.`,
    );
  if (url)
    return new CliError(
      "unauthorized",
      `There is no API key for ${url}.`,
      `Save one: ${commandLine("login", url)}`,
    );
  const hint = [
    `Start one here:      ${commandLine("serve")}`,
    `Or use a remote one: ${commandLine("login", "URL")}`,
    "If one was started with --data FOLDER, give this command the same --data.",
  ].join("\n");
  return new CliError("unreachable", "No Signalbox server was found.", hint);
}

function chooseSources(flags: ConnectionFlags, kind = MEMBER): { server?: Source; key?: Source } {
  const given = source("the command line", flags.url, flags.token);
  const environment = fromSettings("the environment", process.env, kind);
  const dotEnv = fromDotEnv(kind);
  const local = fromDataFolder(flags.data, kind);
  const login = readLogin();
  const kept = [local, login && { name: "the saved login", ...login }].filter((each) => each !== undefined);

  const server = [given, environment, dotEnv, ...kept].find(({ url }) => url);
  const url = server?.url ?? DEFAULT_URL;
  // A key in `.env` with no address beside it belongs to the default server, and is not sent to one that `--url`
  // names.
  const usualUrl = [dotEnv, environment, ...kept].find((each) => each.url)?.url ?? DEFAULT_URL;
  const settings = [environment, { ...dotEnv, url: usualUrl }];
  const fits = (each?: Source): unknown => each?.token && (each.url ?? url) === url;
  // The operator's key reaches every tenant, so one from a data folder is sent only to that folder's own address.
  if (kind === OPERATOR) return { server, key: [given, local, ...settings].find(fits) };
  return { server, key: [given, ...settings, ...kept].find(fits) ?? (isLoopback(url) ? local : undefined) };
}

/** The server that commands would go to, whether or not there is a key for it. */
export const findServer = (flags: ConnectionFlags): Source | undefined => chooseSources(flags).server;

function connect(flags: ConnectionFlags, kind: KeyKind): Connection {
  const { server, key } = chooseSources(flags, kind);
  if (!key?.token) throw noKey(server?.url, kind);
  return {
    url: server?.url ?? DEFAULT_URL,
    token: checkedKey(key.token, key.name),
    urlSource: server?.name ?? "the defaults",
    tokenSource: key.name,
  };
}

export const findConnection = (flags: ConnectionFlags): Connection => connect(flags, MEMBER);

export const findOperatorConnection = (flags: ConnectionFlags): Connection => connect(flags, OPERATOR);
