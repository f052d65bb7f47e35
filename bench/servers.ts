import { execFileSync } from "node:child_process";
import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unpack } from "../scripts/harness/debian.ts";
import {
  freePort,
  type Launched,
  launch,
  ROOT,
  type Server,
  scratchFolder,
  startServer,
  untilHealthy,
} from "../scripts/harness/server.ts";
import { createClient } from "../src/shared/client.ts";
import type { Target } from "./load.ts";

const PEER_FOLDER = join(ROOT, ".cache", "peer");

/** Ended on Ctrl-C, since each leads a process group that the terminal does not signal. */
const running = new Set<() => unknown>();
process.once("SIGINT", () =>
  Promise.allSettled([...running].map((stop) => stop())).then(() => process.exit(130)),
);

async function until<T>(stop: () => Promise<unknown>, work: () => Promise<T>): Promise<T> {
  running.add(stop);
  try {
    return await work();
  } finally {
    running.delete(stop);
    await stop();
  }
}

const whileUp = <T>(process: Launched, url: string, path: string, work: () => Promise<T>): Promise<T> =>
  until(
    () => process.signal("SIGKILL"),
    () => untilHealthy(url, process, path).then(work),
  );

export async function withModel<T>(use: (modelUrl: string) => Promise<T>): Promise<T> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const model = launch(process.execPath, [join(import.meta.dirname, "model.ts"), String(port)]);
  return whileUp(model, url, "/", () => use(`${url}/v1`));
}

/** A fresh server with a priced model, and a tenant with a large grant. */
export async function withSignalbox<T>(
  modelUrl: string,
  use: (server: Server, tenant: Target) => Promise<T>,
): Promise<T> {
  const server = await startServer({
    env: { SIGNALBOX_MODEL_URL: modelUrl, SIGNALBOX_MODEL: "mock", SIGNALBOX_MODEL_PRICE: "0.4,1.2" },
  });
  return until(server.dispose, async () => {
    const { api_key } = await createClient(server.url, server.operatorKey).request(
      "POST",
      "/operator/tenants",
      { body: { name: "Bench", credits: 100_000_000 } },
    );
    return use(server, { url: server.url, key: api_key });
  });
}

/** Debian's Prometheus, holding these samples in the OpenMetrics format. It scrapes nothing. */
export async function withPrometheus<T>(samples: string, use: (url: string) => Promise<T>): Promise<T> {
  const bin = join(unpack("prometheus", ["prometheus"]), "usr/bin");
  const [cwd, address] = [scratchFolder(), `127.0.0.1:${await freePort()}`];
  writeFileSync(join(cwd, "samples.txt"), `${samples}\n# EOF\n`);
  writeFileSync(join(cwd, "prometheus.yml"), "{}");
  execFileSync(join(bin, "promtool"), ["tsdb", "create-blocks-from", "openmetrics", "samples.txt", "data"], {
    cwd,
  });
  const flags = [
    "--config.file=prometheus.yml",
    "--storage.tsdb.path=data",
    `--web.listen-address=${address}`,
  ];
  const url = `http://${address}`;
  return whileUp(launch(join(bin, "prometheus"), flags, { cwd }), url, "/-/ready", () => use(url)).finally(
    () => rmSync(cwd, { recursive: true }),
  );
}

/** The LangGraph JS server, with an agent like core. It is installed apart, since only this needs it. */
export async function withPeer<T>(modelUrl: string, use: (peer: Target) => Promise<T>): Promise<T> {
  cpSync(join(import.meta.dirname, "peer"), PEER_FOLDER, { recursive: true });
  rmSync(join(PEER_FOLDER, ".langgraph_api"), { recursive: true, force: true });
  execFileSync("npm", ["install", "--no-audit", "--no-fund", "--loglevel=error"], { cwd: PEER_FOLDER });
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const cli = "node_modules/@langchain/langgraph-cli/dist/cli/cli.mjs";
  const flags = `dev --no-browser --no-reload --host 127.0.0.1 --port ${port} --studio-url ${url} -n 64`;
  const env = {
    HOME: PEER_FOLDER,
    MODEL_URL: modelUrl,
    LANGGRAPH_CLI_NO_ANALYTICS: "1",
    LANGSMITH_TRACING: "false",
    LOG_LEVEL: "warn",
  };
  const peer = launch(process.execPath, [cli, ...flags.split(" ")], { cwd: PEER_FOLDER, env });
  return whileUp(peer, url, "/info", () => use({ url, key: "peer-key" }));
}
