// Runs the built server as a process, for the tests, the benchmark and the evaluation.

import { spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const ROOT = join(import.meta.dirname, "..", "..");
export const CLI = join(ROOT, "dist", "cli.js");

type Env = Record<string, string | undefined>;

export const scratchFolder = (): string => mkdtempSync(join(tmpdir(), "signalbox-test-"));

/** Below the range that the system hands out, where another process could be given it before we listen. */
export async function freePort(): Promise<number> {
  const port = randomInt(10_000, 32_000);
  const probe = createServer();
  const isFree = await once(probe.listen(port, "127.0.0.1"), "listening").catch(() => false);
  if (!isFree) return freePort();
  await once(probe.close(), "close");
  return port;
}

/** The environment without any Signalbox setting of whoever runs the tests. */
export const cleanEnv = (extra: Env = {}): Env => ({
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("SIGNALBOX_"))),
  ...extra,
});

export interface Launched {
  pid: number;
  output: string;
  ended: boolean;
  exited: Promise<number | null>;
  /** Signals the whole group, and waits for its leader to end. */
  signal(name: NodeJS.Signals): Promise<number | null>;
}

/** Starts a program as the leader of a process group, and gathers what it prints. */
export function launch(
  command: string,
  args: string[],
  { env = {}, cwd = tmpdir() }: { env?: Env; cwd?: string } = {},
): Launched {
  const child = spawn(command, args, {
    cwd,
    env: cleanEnv(env),
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const launched: Launched = {
    pid: Number(child.pid),
    output: "",
    ended: false,
    exited: once(child, "close").then(([code]) => {
      launched.ended = true;
      return code;
    }),
    signal(name) {
      if (!launched.ended) process.kill(-launched.pid, name);
      return launched.exited;
    },
  };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      launched.output += text;
    });
  }
  return launched;
}

export async function untilHealthy(url: string, launched: Launched, path = "/health"): Promise<void> {
  while (!(await fetch(url + path).catch(() => undefined))?.ok) {
    if (launched.ended) throw new Error(`The server ended before it was healthy:\n${launched.output}`);
    await sleep(50);
  }
}

export interface Server {
  url: string;
  port: number;
  data: string;
  process: Launched;
  ownerKey: string;
  operatorKey: string;
  /** Starts it again, on the same port and data. */
  start(env?: Env): Promise<Server>;
  stop(): Promise<number | null>;
  crash(): Promise<number | null>;
  dispose(): Promise<void>;
}

export interface ServerOptions {
  env?: Env;
  data?: string;
  args?: string[];
  port?: number;
  /** Another build of the command. */
  cli?: string;
}

/** Runs the built server with a data folder of its own. */
export async function startServer({
  env = {},
  data = scratchFolder(),
  args = [],
  port: wanted,
  cli = CLI,
}: ServerOptions = {}): Promise<Server> {
  const port = wanted ?? (await freePort());
  const url = `http://127.0.0.1:${port}`;
  const read = (name: string): string => readFileSync(join(data, name), "utf8").trim();
  async function boot(settings: Env): Promise<Launched> {
    const flags = ["--port", String(port), "--data", data, ...args];
    const launched = launch(process.execPath, ["--no-warnings", cli, "serve", ...flags], {
      env: settings,
      cwd: data,
    });
    await untilHealthy(url, launched);
    return launched;
  }
  const keys = () => ({ ownerKey: read("auth_token"), operatorKey: read("operator_token") });
  const server: Server = {
    url,
    port,
    data,
    process: await boot(env),
    ...keys(),
    start: async (settings = env) => Object.assign(server, { process: await boot(settings) }, keys()),
    stop: () => server.process.signal("SIGTERM"),
    crash: () => server.process.signal("SIGKILL"),
    async dispose() {
      await server.crash();
      rmSync(data, { recursive: true, force: true });
    },
  };
  return server;
}
