import type { Command } from "commander";
import pMap from "p-map";
import { oneOf, onOrOff, wholeNumber } from "../../../cli/arguments.ts";
import type { Cli } from "../../../cli/cli.ts";
import { CliError, EXIT } from "../../../cli/failure.ts";
import { commandLine, followUp } from "../../../cli/invocation.ts";
import { allItems } from "../../../cli/pages.ts";
import { note } from "../../../cli/terminal/output.ts";
import { formatTable } from "../../../cli/terminal/table.ts";
import { duration } from "../../../cli/terminal/time.ts";
import { plural } from "../../../shared/text.ts";
import { isDialect } from "../contract/databases.ts";
import {
  type NewAuth,
  Preset,
  type Service,
  type ServiceChanges,
  type ServiceStatus,
} from "../contract/services.ts";
import { type AuthOptions, authOf, withAuth } from "./auth-options.ts";
import { readDescription } from "./description-file.ts";
import { registerCluster } from "./register-cluster.ts";

const CHECKS_AT_ONCE = 6;

interface RegisterOptions extends AuthOptions {
  name?: string;
  via?: string;
  preset?: Preset;
  spec?: string;
  writable?: boolean;
  replace?: boolean;
  kubeconfig?: string;
  context?: string;
}

interface SetOptions extends AuthOptions {
  address?: string;
  via?: string;
  readonly?: boolean;
  tokenCannotWrite?: boolean;
  preset?: Preset | "none";
  readPaths?: string;
  specPath?: string;
}

const paramsOf = (name: string): { name: string } => ({ name: name.toLowerCase() });

const accessOf = ({ readonly }: Service): string => (readonly ? "read-only" : "writable");

const placeOf = ({ url, via }: Service): string => (via ? `${url} via ${via}` : url);

const viaOf = (typed: string | undefined): string | null | undefined => (typed === "none" ? null : typed);

function report(cli: Cli, verb: string, service: Service): void {
  const { name, description, operations, auth, warning } = service;
  const isDatabase = isDialect(service.preset);
  const [part, lack] = isDatabase ? ["table", "schema not read"] : ["operation", "no description"];
  const reference = description ? plural(operations, part) : lack;
  cli.show(
    service,
    `${verb} ${name} at ${placeOf(service)}: ${reference}, auth ${auth.type}, ${accessOf(service)}.`,
  );
  if (!warning) return;
  note(warning, "yellow");
  if (!isDatabase)
    note(`To upload a description: ${followUp(cli.options(), "registry", "spec", name, "FILE")}`);
}

const upload = (cli: Cli, name: string, body: Blob): Promise<Service> =>
  cli.client().request("PUT", "/services/{name}/spec", { params: paramsOf(name), body });

const statusOf = (cli: Cli, name: string): Promise<ServiceStatus> =>
  cli.client().request("GET", "/services/{name}/status", { params: paramsOf(name) });

async function addService(cli: Cli, url: string | undefined, options: RegisterOptions): Promise<Service> {
  const { kubeconfig, context, writable, replace } = options;
  const preset = options.preset ?? (kubeconfig ? "kubernetes" : undefined);
  const settings = { preset, via: viaOf(options.via), readonly: !writable };
  const send = (address: string, auth: NewAuth | undefined, name = options.name): Promise<Service> =>
    cli.client().request("POST", "/services", {
      body: { ...settings, name, url: address, auth, if_exists: replace ? "update" : "raise" },
    });
  if (kubeconfig && !url) return registerCluster(cli, { ...options, kubeconfig }, send);
  if (!url || kubeconfig) throw new CliError("usage", "Give either the service's URL or --kubeconfig FILE.");
  if (context) throw new CliError("usage", "--context goes with --kubeconfig.");
  return send(url, await authOf(url, options, true));
}

async function register(cli: Cli, url: string | undefined, options: RegisterOptions): Promise<void> {
  // Read first, so that a wrong file name registers nothing.
  const description = options.spec === undefined ? undefined : await readDescription(options.spec);
  const service = await addService(cli, url, options);
  const described =
    description &&
    (await upload(cli, service.name, description).catch((error: unknown) => {
      note(`${service.name} is registered, but its description was not uploaded.`, "yellow");
      throw error;
    }));
  report(cli, "Registered", described ?? service);
  // A cluster has been checked already.
  if (options.kubeconfig) return;
  const { state, message } = await statusOf(cli, service.name);
  if (state !== "ok" && message !== service.warning) note(`Its state is ${state}. ${message}`, "yellow");
}

async function set(cli: Cli, name: string, options: SetOptions): Promise<void> {
  if (Object.keys(options).length === 0) {
    const hint = `They are listed by: ${commandLine("registry", "set", "--help")}`;
    throw new CliError("usage", "Name a setting to change.", hint);
  }
  const { address, readonly, tokenCannotWrite, preset, readPaths, specPath } = options;
  const before = await cli.client().request("GET", "/services/{name}", { params: paramsOf(name) });
  const body: ServiceChanges = {
    url: address,
    via: viaOf(options.via),
    auth: await authOf(address ?? before.url, options, false),
    readonly,
    token_cannot_write: tokenCannotWrite,
    preset: preset === "none" ? null : preset,
    read_paths: readPaths === "none" ? [] : readPaths?.split(","),
    spec_path: specPath === "none" ? null : specPath,
  };
  const after = await cli.client().request("PATCH", "/services/{name}", { params: paramsOf(name), body });
  report(cli, "Changed", after);
  if (after.auth.type === "none" && before.auth.type !== "none" && !body.auth)
    note("The credentials were for the old address, and have been dropped.", "yellow");
}

function serviceTable(services: Service[]): string {
  if (services.length === 0) return "No services.";
  const rows = services.map((service) => [
    service.name,
    placeOf(service),
    service.auth.type,
    accessOf(service),
    service.operations,
    service.sample ? "made-up sample" : (service.description?.title ?? "-"),
  ]);
  return formatTable(["NAME", "URL", "AUTH", "ACCESS", "OPERATIONS", "API"], rows);
}

async function showStatus(cli: Cli, name: string | undefined): Promise<void> {
  const services = name ? [{ name }] : await allItems(cli.client(), "/services");
  const found = await pMap(services, (each) => statusOf(cli, each.name), { concurrency: CHECKS_AT_ONCE });
  const rows = found.map((each) => [each.name, each.state, duration(each.duration_ms), each.message]);
  cli.show(found, rows.length > 0 ? formatTable(["NAME", "STATE", "TIME", "DETAIL"], rows) : "No services.");
  // An unverified service answers, so it is a warning here, as it is for the doctor.
  if (found.some(({ state }) => state !== "ok" && state !== "unverified")) process.exitCode = EXIT.failed;
}

function addDescriptionCommands(cli: Cli, registry: Command): void {
  registry
    .command("refresh <name>")
    .description("fetch a service's description again")
    .action(async (name: string) => {
      const service = await cli
        .client()
        .request("POST", "/services/{name}/refresh", { params: paramsOf(name) });
      report(cli, service.warning ? "Kept" : "Refreshed", service);
      if (service.warning) process.exitCode = EXIT.failed;
    });

  registry
    .command("spec <name> <file>")
    .description("upload an OpenAPI or Swagger document, as JSON or YAML")
    .action(async (name: string, file: string) =>
      report(cli, "Described", await upload(cli, name, await readDescription(file))),
    );

  registry
    .command("reference <name> [query...]")
    .description('search a service\'s reference, by words or by "METHOD /path"')
    .option("--page <number>", "which page", wholeNumber(1, 10_000), 1)
    .action(async (name: string, words: string[], { page }: { page: number }) => {
      const query = { q: words.join(" "), page };
      const reference = await (
        await cli.client().fetch("GET", "/services/{name}/reference", { params: paramsOf(name), query })
      ).text();
      cli.show({ reference }, reference);
    });
}

export function addRegistryCommands(cli: Cli): void {
  const registry = cli.program
    .command("registry")
    .description("register and check the services that agents call");

  withAuth(registry.command("register [url]"))
    .description("register a service, and look for its description")
    .option(
      "--name <name>",
      "what to call it (default: the host's first label, or kubernetes for a kubeconfig)",
    )
    .option("--via <connector>", "reach it through this connector")
    .option("--preset <product>", `${Preset.options.join(", ")} (default: recognised)`, oneOf(Preset.options))
    .option("--spec <file>", "upload this description")
    .option("--writable", "let agents propose writes to it")
    .option("--replace", "replace a service of the same name")
    .option("--kubeconfig <file>", "take a Kubernetes cluster's address and token from this file")
    .option("--context <name>", "which of its contexts (default: the current one)")
    .action((url: string | undefined, options: RegisterOptions) => register(cli, url, options));

  registry
    .command("list")
    .description("list the services")
    .action(async () => {
      const services = await allItems(cli.client(), "/services");
      cli.show(services, serviceTable(services));
    });

  registry
    .command("status [name]")
    .description("check that one service, or each, answers")
    .action((name?: string) => showStatus(cli, name));

  withAuth(registry.command("set <name>"))
    .description("change the settings that are given")
    .option("--readonly <on|off>", "refuse every write", onOrOff)
    .option("--address <url>", "move it, which drops its credentials, description and settings")
    .option("--via <connector|none>", "reach it another way, which counts as a move")
    .option("--preset <product|none>", Preset.options.join(", "), oneOf([...Preset.options, "none"]))
    .option("--token-cannot-write <on|off>", "your word on the token, so InfluxDB queries are reads", onOrOff)
    .option("--read-paths <list|none>", "more paths where a POST only reads, with commas between")
    .option("--spec-path <path|none>", "where the description is, if not in a usual place")
    .action((name: string, options: SetOptions) => set(cli, name, options));

  addDescriptionCommands(cli, registry);

  registry
    .command("remove <name>")
    .description("remove a service and its credentials")
    .action(async (name: string) => {
      await cli.client().request("DELETE", "/services/{name}", { params: paramsOf(name) });
      cli.show({ removed: name }, `Removed ${name}.`);
    });
}
