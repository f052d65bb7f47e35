// Runs the server, and builds and restarts it whenever a source file changes.
import { type ChildProcess, fork, spawnSync } from "node:child_process";
import { once } from "node:events";
import { watch } from "node:fs";
import { debounce } from "es-toolkit";

const WATCHED = [
  "src",
  "web",
  "agents",
  "migrations",
  "wrangler.toml",
  "wrangler.data.toml",
  "wrangler.code.toml",
];
const SETTLE_MS = 150;

let server: ChildProcess | undefined;
let pending = Promise.resolve();

async function stopServer(): Promise<void> {
  if (server?.kill("SIGTERM")) await once(server, "exit");
}

async function restart(): Promise<void> {
  await stopServer();
  const built = spawnSync(process.execPath, [...process.execArgv, "scripts/build.ts", "--if-stale"], {
    stdio: "inherit",
  });
  if (built.status === 0) server = fork("dist/cli.js", ["serve", ...process.argv.slice(2)]);
  else console.error("The build failed. Waiting for a change …");
}

const restartSoon = debounce(() => {
  pending = pending.then(restart);
}, SETTLE_MS);

for (const path of WATCHED) watch(path, { recursive: true }, () => restartSoon());
for (const signal of ["SIGINT", "SIGTERM"])
  process.on(signal, () => stopServer().then(() => process.exit(0)));
restartSoon();
