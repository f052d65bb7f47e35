import { hostname } from "node:os";
import { getCACertificates } from "node:tls";
import { InvalidArgumentError } from "commander";
import { attempt, partition } from "es-toolkit";
import { wholeNumber } from "../../../cli/arguments.ts";
import type { Cli } from "../../../cli/cli.ts";
import { findServer } from "../../../cli/connection/find.ts";
import { CliError } from "../../../cli/failure.ts";
import { readTextFile } from "../../../cli/files/text.ts";
import { commandLine } from "../../../cli/invocation.ts";
import { note } from "../../../cli/terminal/output.ts";
import { oneLine } from "../../../cli/terminal/plain-text.ts";
import { failure, type Job, type JobOutcome } from "../../../shared/connector-link.ts";
import { describeIssues } from "../../../shared/errors.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { BaseUrl } from "../../../shared/provider.ts";
import { VERSION } from "../../../shared/version.ts";
import { type DatabaseAddress, databaseAddress, databaseUrl, dialectOf } from "../contract/databases.ts";
import { forward } from "./connector/forward.ts";
import { query } from "./connector/query.ts";

interface ConnectOptions {
  allow?: string[];
  ca?: string;
  tokenFile?: string;
  heartbeat: number;
}

function httpAddress(text: string): string {
  const { data, error } = BaseUrl.safeParse(text);
  if (error) throw new InvalidArgumentError(`${describeIssues(error)}.`);
  return data;
}

/** Its errors are not commander's, which quote the argument and so any password in it. */
function allowedDatabase(text: string): string {
  const [error, address] = attempt<DatabaseAddress, Error>(() => databaseAddress(text));
  if (!address) throw new CliError("usage", `--allow: ${error.message}.`);
  if (address.password)
    throw new CliError("usage", "--allow: Leave out the password. The server sends it with each query.");
  return databaseUrl({ ...address, usesTls: true });
}

function addAddress(text: string, earlier: string[] = []): string[] {
  const data = dialectOf(text) ? allowedDatabase(text) : httpAddress(text);
  if (data.includes("*"))
    throw new InvalidArgumentError("Name each address in full. All under it is allowed.");
  if (earlier.length === LIMITS.connectorAddresses)
    throw new InvalidArgumentError(`A connector takes ${LIMITS.connectorAddresses} addresses at most.`);
  return [...earlier, data];
}

async function tokenOf(cli: Cli, file: string | undefined): Promise<string> {
  const given = file
    ? await readTextFile(file)
    : (cli.options().token ?? process.env.SIGNALBOX_CONNECTOR_TOKEN);
  const token = given?.trim() ?? "";
  if (/^sbc_\w+$/.test(token)) return token;
  throw new CliError(
    "unauthorized",
    token ? "That is not a connector's token, which begins with sbc_." : "There is no connector token.",
    `Set SIGNALBOX_CONNECTOR_TOKEN, or use --token-file. An admin gets one with: ${commandLine("connectors", "add", "NAME")}`,
  );
}

async function authoritiesWith(file: string): Promise<string[]> {
  const pem = await readTextFile(file);
  if (!pem.includes("-----BEGIN CERTIFICATE-----"))
    throw new CliError("usage", `${file} holds no certificate in PEM form.`);
  return [...getCACertificates(), pem];
}

const log = (line: string): void => note(`${new Date().toISOString()} ${oneLine(line)}`, "none");

/** Describes a job for the log. SQL and a URL's query are left out, since they may hold secrets. */
function subjectOf(job: Job): string {
  if (job.type === "show") return `${job.device}# ${job.command}`;
  return `${job.type === "query" ? "QUERY" : job.method} ${job.url.split("?")[0]}`;
}

function logged(job: Job, outcome: JobOutcome): JobOutcome {
  log(`${subjectOf(job)}: ${outcome.type === "reply" ? outcome.status : `the connector ${outcome.reason}`}`);
  return outcome;
}

async function connect(cli: Cli, options: ConnectOptions): Promise<void> {
  const { allow = [] } = options;
  const extensions = cli.registry.connectorExtensions;
  const started = await Promise.all(extensions.map((extension) => extension.start(options)));
  const handlers = started.filter((handler) => handler !== undefined);
  if (allow.length === 0 && handlers.length === 0) {
    const ways = ["--allow http://netbox:8000", ...extensions.map(({ usage }) => usage)];
    throw new CliError("usage", `Say what may be reached, such as ${ways.join(" or ")}.`);
  }
  const token = await tokenOf(cli, options.tokenFile);
  const url = findServer(cli.options())?.url;
  if (!url) throw new CliError("usage", "Name the server with --url or SIGNALBOX_URL.");
  const ca = options.ca ? await authoritiesWith(options.ca) : undefined;

  // Loaded late, so that other commands do not wait for the WebSocket library.
  const { stayConnected } = await import("./connector/link.ts");

  const [databases, apis] = partition(allow, (address) => dialectOf(address) !== undefined);

  async function perform(job: Job, body: Uint8Array): Promise<JobOutcome> {
    if (job.type === "request") return forward({ allow: apis, ca }, job, body);
    if (job.type === "query") return query({ allow: databases, ca }, job);
    for (const handler of handlers) {
      const outcome = handler.perform(job);
      if (outcome) return outcome;
    }
    return failure("refused", `runs no ${job.type} commands.`);
  }

  for (const address of allow) log(`Allowing ${address}`);
  for (const { summary } of handlers) log(`Allowing ${summary}`);
  await stayConnected({
    url,
    token,
    ca,
    log,
    heartbeatMs: options.heartbeat * 1000,
    offer: Object.assign(
      { host: hostname(), version: VERSION, allow, devices: [] },
      ...handlers.map(({ offer }) => offer),
    ),
    perform: async (job, body) => logged(job, await perform(job, body)),
  });
}

export function addConnectCommand(cli: Cli): void {
  const command = cli.program
    .command("connect")
    .description("run a connector, through which the server reaches what you allow in this network")
    .option("--allow <url>", "an API or a database that may be reached; may be repeated", addAddress)
    .option("--ca <file>", "a private certificate authority to trust as well, in PEM form")
    .option("--token-file <file>", "where the connector's token is (default: SIGNALBOX_CONNECTOR_TOKEN)")
    .option("--heartbeat <seconds>", "how often to check the link", wholeNumber(1, 60), 10)
    .action((options: ConnectOptions) => connect(cli, options));
  for (const extension of cli.registry.connectorExtensions) extension.addOptions(command);
}
