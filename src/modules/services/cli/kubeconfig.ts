// Reads a cluster's address and token from a kubeconfig. No program that the file names is ever run.

import { dirname, resolve } from "node:path";
import { attempt } from "es-toolkit";
import { z } from "zod";
import { CliError } from "../../../cli/failure.ts";
import { readTextFile } from "../../../cli/files/text.ts";
import { workingFolder } from "../../../cli/invocation.ts";
import { describeIssues } from "../../../shared/errors.ts";

const Text = z.string().nullish();

const Cluster = z.object({
  server: Text,
  "certificate-authority": Text,
  "certificate-authority-data": Text,
  "insecure-skip-tls-verify": z.boolean().nullish(),
});

const User = z.looseObject({ token: Text, tokenFile: Text, as: Text });
type User = z.infer<typeof User>;

const name = z.coerce.string();

const Kubeconfig = z.object({
  "current-context": name.nullish(),
  contexts: z.array(z.object({ name, context: z.object({ cluster: name, user: name.nullish() }) })).nullish(),
  clusters: z.array(z.object({ name, cluster: Cluster })).nullish(),
  users: z.array(z.object({ name, user: User.nullish() })).nullish(),
});
type Kubeconfig = z.infer<typeof Kubeconfig>;

export interface KubeContext {
  file: string;
  name: string;
  server: string;
  /** How the file has the server's certificate checked, if not against the public authorities. */
  authority?: { file: string } | "embedded" | "unchecked";
  user: User;
}

const HOW_TO_GET_A_TOKEN = `Make a service account that may only read, and add --token-stdin to this command:
  kubectl create serviceaccount signalbox -n default
  kubectl create clusterrolebinding signalbox --clusterrole=view --serviceaccount=default:signalbox
  kubectl create token signalbox -n default --duration=2160h > cluster-token.txt`;

/** As for kubectl, a path in the file starts at the file's folder. */
const beside = (file: string, path: string): string => resolve(workingFolder(), dirname(file), path);

async function parse(file: string): Promise<Kubeconfig> {
  const [{ load }, text] = await Promise.all([import("js-yaml"), readTextFile(file)]);
  // The parser's own message quotes lines of the file, which may hold a token.
  const [unreadable, document] = attempt(() => load(text));
  if (unreadable) throw new CliError("usage", `${file} is not a kubeconfig: it is not valid YAML.`);
  const { data, error } = Kubeconfig.safeParse(document);
  if (error) throw new CliError("usage", `${file} is not a kubeconfig: ${describeIssues(error)}.`);
  return data;
}

function authorityOf(file: string, cluster: z.infer<typeof Cluster>): KubeContext["authority"] {
  if (cluster["certificate-authority-data"]) return "embedded";
  if (cluster["certificate-authority"]) return { file: beside(file, cluster["certificate-authority"]) };
  return cluster["insecure-skip-tls-verify"] ? "unchecked" : undefined;
}

export async function readContext(file: string, wanted: string | undefined): Promise<KubeContext> {
  const config = await parse(file);
  const contexts = config.contexts ?? [];
  const name = wanted || config["current-context"] || (contexts.length === 1 ? contexts[0]?.name : undefined);
  const context = contexts.find((each) => each.name === name)?.context;
  if (!name || !context) {
    const choices = contexts.map((each) => each.name).join(", ");
    const message = `${file} has no ${name ? `context named ${name}` : "current context"}.`;
    throw new CliError("usage", message, choices ? `Choose one with --context: ${choices}` : undefined);
  }
  const cluster = config.clusters?.find((each) => each.name === context.cluster)?.cluster;
  if (!cluster?.server)
    throw new CliError("usage", `${file} has no server for the cluster ${context.cluster}.`);
  const user = config.users?.find((each) => each.name === context.user)?.user ?? {};
  // kubectl allows an address with no scheme.
  const server = cluster.server.includes("://") ? cluster.server : `https://${cluster.server}`;
  return { file, name, server, authority: authorityOf(file, cluster), user };
}

function whyNoToken(user: User): string {
  // The token alone would have its own rights, which are usually wider than those that the file asks for.
  if (user.as) return `acts as ${user.as}, which Signalbox cannot do`;
  if (user.exec || user["auth-provider"]) return "signs in by running a program, which Signalbox cannot do";
  if (user["client-certificate"] || user["client-certificate-data"])
    return "signs in with a client certificate, which Signalbox cannot present";
  return "has no token";
}

export async function tokenOf({ file, name, user }: KubeContext): Promise<string> {
  const token = (user.tokenFile ? await readTextFile(beside(file, user.tokenFile)) : user.token)?.trim();
  if (token && !user.as) return token;
  throw new CliError("usage", `The context ${name} ${whyNoToken(user)}.`, HOW_TO_GET_A_TOKEN);
}
