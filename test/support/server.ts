import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const ROOT = join(import.meta.dirname, "..", "..");
export const CLI = join(ROOT, "dist", "cli.js");

export const scratchFolder = () => mkdtempSync(join(tmpdir(), "signalbox-test-"));

export async function freePort() {
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** The environment without any Signalbox setting of whoever runs the tests. */
export const cleanEnv = (extra = {}) => ({
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("SIGNALBOX_"))),
  ...extra,
});

/** Starts a program as the leader of a process group, and gathers what it prints. */
export function launch(command, args, { env = {}, cwd = tmpdir() } = {}) {
  const child = spawn(command, args, {
    cwd,
    env: cleanEnv(env),
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const launched = {
    pid: child.pid,
    output: "",
    ended: false,
    exited: once(child, "close").then(([code]) => {
      launched.ended = true;
      return code;
    }),
    signal(name) {
      if (!launched.ended) process.kill(-child.pid, name);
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

export async function untilHealthy(url, launched) {
  while (!(await fetch(`${url}/health`).catch(() => undefined))?.ok) {
    if (launched.ended) throw new Error(`The server ended before it was healthy:\n${launched.output}`);
    await sleep(50);
  }
}

/** Runs the built server with a data folder of its own. */
export async function startServer({ env = {}, data = scratchFolder(), args = [] } = {}) {
  const port = await freePort();
  const read = (name) => readFileSync(join(data, name), "utf8").trim();
  const server = {
    url: `http://127.0.0.1:${port}`,
    port,
    data,
    async start(settings = env) {
      const flags = ["--port", String(port), "--data", data, ...args];
      server.process = launch(process.execPath, ["--no-warnings", CLI, "serve", ...flags], {
        env: settings,
        cwd: data,
      });
      await untilHealthy(server.url, server.process);
      return Object.assign(server, { ownerKey: read("auth_token"), operatorKey: read("operator_token") });
    },
    stop: () => server.process.signal("SIGTERM"),
    crash: () => server.process.signal("SIGKILL"),
    async dispose() {
      await server.crash();
      rmSync(data, { recursive: true, force: true });
    },
  };
  return server.start();
}
