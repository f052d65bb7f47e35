import { attempt } from "es-toolkit";
import type { Cli } from "../../../cli/cli.ts";
import { CliError } from "../../../cli/failure.ts";
import { commandLine, followUp, shellWord } from "../../../cli/invocation.ts";
import { allItems } from "../../../cli/pages.ts";
import { note } from "../../../cli/terminal/output.ts";
import { localTime } from "../../../cli/terminal/time.ts";
import { RequestError } from "../../../shared/client.ts";
import { freeServiceName, type NewAuth, type Service, ServiceUrl } from "../contract/services.ts";
import { type AuthOptions, authOf } from "./auth-options.ts";
import { type KubeContext, readContext, tokenOf } from "./kubeconfig.ts";

const CA_FILE = "cluster-ca.pem";
const TOKEN_FILE = "connector-token.txt";

interface ClusterOptions extends AuthOptions {
  kubeconfig: string;
  context?: string;
  name?: string;
  via?: string;
  writable?: boolean;
}

function savingAuthority({ file, name, authority }: KubeContext): string[] {
  if (authority === "unchecked")
    return [`# Signalbox always checks certificates. Save the cluster's authority as ${CA_FILE}.`];
  if (authority !== "embedded") return [];
  const view = `kubectl config view --kubeconfig ${shellWord(file)} --context ${shellWord(name)} --minify --raw`;
  return [`${view} -o 'jsonpath={.clusters[0].cluster.certificate-authority-data}' | base64 -d > ${CA_FILE}`];
}

/** Commands to paste, which end with the cluster registered through a connector. */
function connectorSteps(cli: Cli, context: KubeContext, options: ClusterOptions, name: string): string {
  const { file, server, authority } = context;
  const hasConnector = options.via !== undefined && options.via !== "none";
  const via = hasConnector ? String(options.via) : "cluster";
  const ca = authority ? ["--ca", typeof authority === "object" ? authority.file : CA_FILE] : [];
  const again = [
    ...["--kubeconfig", file, "--context", context.name, "--name", name, "--via", via, "--replace"],
    ...(options.writable ? ["--writable"] : []),
    ...(options.tokenStdin ? ["--token-stdin"] : []),
  ];
  const reach = ["--url", String(cli.connection?.url), "--token-file", TOKEN_FILE, "--allow", server];
  return [
    authority
      ? "The cluster has a private certificate authority, which only a connector can be told to trust:"
      : "A cluster on a private network is reached through a connector:",
    ...savingAuthority(context),
    ...(hasConnector ? [] : [`${followUp(cli.options(), "connectors", "add", via)} > ${TOKEN_FILE}`]),
    `${commandLine("connect", ...reach, ...ca)}  # Keep this running, where it can reach the cluster.`,
    followUp(cli.options(), "registry", "register", ...again),
  ].join("\n  ");
}

/** A service account's token is a JWT, which says when it ends. */
function noteExpiry(cli: Cli, name: string, token = ""): void {
  const [, seconds] = attempt(
    () => JSON.parse(Buffer.from(String(token.split(".")[1]), "base64url").toString()).exp,
  );
  const [, end] = attempt(() => new Date(seconds * 1000).toISOString());
  const renew = followUp(cli.options(), "registry", "set", name, "--token-stdin");
  if (seconds && end)
    note(`The token expires at ${localTime(end)}. Before then, give a new one to: ${renew}`);
}

/** A cluster that is registered keeps its name, so that `--replace` renews it and never overwrites another. */
async function defaultName(cli: Cli, server: string): Promise<string> {
  const services = await allItems(cli.client(), "/services");
  const address = ServiceUrl.safeParse(server).data;
  const same = services.find(({ url, preset }) => url === address && preset === "kubernetes");
  return same?.name ?? freeServiceName("kubernetes", services);
}

/** Registers a kubeconfig's cluster with `send`, and fails unless the cluster then accepts the token. */
export async function registerCluster(
  cli: Cli,
  options: ClusterOptions,
  send: (url: string, auth: NewAuth, name: string) => Promise<Service>,
): Promise<Service> {
  const context = await readContext(options.kubeconfig, options.context);
  const given = await authOf(context.server, options, false);
  const auth: NewAuth = given ?? { type: "bearer", secret: await tokenOf(context) };
  const name = options.name ?? (await defaultName(cli, context.server));
  const service = await send(context.server, auth, name).catch((error: unknown) => {
    const isOutOfReach = error instanceof RequestError && error.code === "private_address";
    throw isOutOfReach
      ? new CliError(error.code, error.message, connectorSteps(cli, context, options, name))
      : error;
  });
  const { state, message } = await cli
    .client()
    .request("GET", "/services/{name}/status", { params: { name: service.name } });
  if (state !== "ok") {
    const hint = state === "unreachable" ? connectorSteps(cli, context, options, name) : undefined;
    throw new CliError(
      "service_error",
      `${service.name} is registered, but does not work yet. ${message}`,
      hint,
    );
  }
  noteExpiry(cli, service.name, auth.secret);
  return service;
}
