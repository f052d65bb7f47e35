// A real kube-apiserver and etcd on loopback. See kubernetes/seed.ts for what the cluster holds.
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type Server } from "node:http";
import { request } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { attemptAsync } from "es-toolkit";
import { freePort, launch, scratchFolder } from "../../support/server.ts";
import { install, programPath } from "../programs.ts";
import { type JsonApi, jsonApi } from "./json-api.ts";
import { type Logs, startKubelet } from "./kubernetes/kubelet.ts";
import { LOGS, seed } from "./kubernetes/seed.ts";

export interface Cluster {
  url: string;
  /** The same server with no TLS, as it would be reached behind a load balancer with a public certificate. */
  plainUrl: string;
  /** The path and query of each request to `plainUrl`. */
  asked: string[];
  /** An administrator's. */
  token: string;
  viewerToken: string;
  /** The API server's certificate comes from an authority of its own making, which is in this file. */
  caFile: string;
  api: JsonApi;
  dispose(): Promise<void>;
}

const flags = (values: Record<string, string | number>): string[] =>
  Object.entries(values).map(([name, value]) => `--${name}=${value}`);

const portOf = (server: Server): number => (server.address() as AddressInfo).port;

async function startFront(url: string, ca: string, asked: string[]): Promise<Server> {
  const server = createServer((incoming, outgoing) => {
    const { method, headers, url: path } = incoming;
    asked.push(String(path));
    const onward = request(url, { method, headers, path, ca }, (reply) =>
      reply.pipe(outgoing.writeHead(Number(reply.statusCode), reply.headers)),
    );
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

/** `logs` are added to the seed's. */
export async function startKubernetes(logs: Logs = {}): Promise<Cluster> {
  install("kubernetes", { conda: ["kubernetes-server=1.34", "etcd=3.4"], pypi: [] });
  const [folder, port, token] = [scratchFolder(), await freePort(), randomUUID()];
  const [store, peers] = [`http://127.0.0.1:${await freePort()}`, `http://127.0.0.1:${await freePort()}`];
  const [url, caFile] = [`https://127.0.0.1:${port}`, join(folder, "apiserver.crt")];
  const read = (name: string): string => readFileSync(join(folder, name), "utf8");
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  writeFileSync(join(folder, "accounts.key"), privateKey.export({ type: "pkcs1", format: "pem" }));
  writeFileSync(join(folder, "tokens.csv"), `${token},ops,1,system:masters\n`);

  const start = (name: string, values: Record<string, string | number>) =>
    launch(programPath("kubernetes", name), flags(values), { cwd: folder });
  const started = [
    start("etcd", {
      "listen-client-urls": store,
      "advertise-client-urls": store,
      "listen-peer-urls": peers,
      "initial-advertise-peer-urls": peers,
      "initial-cluster": `default=${peers}`,
      "unsafe-no-fsync": "true",
    }),
    start("kube-apiserver", {
      "etcd-servers": store,
      "bind-address": "127.0.0.1",
      "advertise-address": "127.0.0.1",
      "secure-port": port,
      "cert-dir": folder,
      "endpoint-reconciler-type": "none",
      "service-cluster-ip-range": "10.96.0.0/16",
      "authorization-mode": "RBAC",
      "token-auth-file": "tokens.csv",
      "service-account-issuer": url,
      "service-account-key-file": "accounts.key",
      "service-account-signing-key-file": "accounts.key",
      // It would refuse every pod until a controller had made the namespace's default account.
      "disable-admission-plugins": "ServiceAccount",
    }),
  ];
  const standIns: Server[] = [];
  async function dispose(): Promise<void> {
    for (const server of standIns) server.close().closeAllConnections();
    await Promise.all(started.map((each) => each.signal("SIGKILL")));
    rmSync(folder, { recursive: true, force: true });
  }
  const api: JsonApi = (...call) => jsonApi(url, `Bearer ${token}`, read("apiserver.crt"))(...call);
  try {
    while ((await attemptAsync(async () => api("GET", "/readyz")))[0]) {
      const ended = started.find((each) => each.ended);
      if (ended) throw new Error(`Kubernetes ended before it was ready:\n${ended.output}`);
      await sleep(100);
    }
    const asked: string[] = [];
    const kubelet = await startKubelet(
      { key: read("apiserver.key"), cert: read("apiserver.crt") },
      { ...LOGS, ...logs },
    );
    const front = await startFront(url, read("apiserver.crt"), asked);
    standIns.push(kubelet, front);
    const plainUrl = `http://127.0.0.1:${portOf(front)}`;
    return { url, plainUrl, asked, token, caFile, api, dispose, ...(await seed(api, portOf(kubelet))) };
  } catch (error) {
    await dispose();
    throw error;
  }
}
