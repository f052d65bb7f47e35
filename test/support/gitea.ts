import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { findProgram } from "./programs.ts";
import { freePort, launch, ROOT, scratchFolder } from "./server.ts";
import { connect } from "./tenant.ts";

export const findGitea = () =>
  findProgram(
    "gitea",
    "Install Gitea, for example with: micromamba create -p .cache/gitea -c conda-forge gitea",
    [join(ROOT, ".cache/gitea/bin")],
  );

/** A Gitea server of its own on loopback, which contacts nothing, with one user and a token. */
export async function startGitea(program) {
  const [folder, port] = [scratchFolder(), await freePort()];
  const url = `http://127.0.0.1:${port}`;
  const config = join(folder, "app.ini");
  const sections = {
    server: {
      HTTP_ADDR: "127.0.0.1",
      HTTP_PORT: port,
      ROOT_URL: "https://proxy.invalid/",
      DISABLE_SSH: true,
      OFFLINE_MODE: true,
    },
    database: { DB_TYPE: "sqlite3", PATH: join(folder, "gitea.db"), SQLITE_JOURNAL_MODE: "WAL" },
    security: { INSTALL_LOCK: true },
    log: { LEVEL: "Warn" },
    "cron.update_checker": { ENABLED: false },
  };
  const lines = Object.entries(sections).flatMap(([name, values]) => [
    `[${name}]`,
    ...Object.entries(values).map((pair) => pair.join(" = ")),
  ]);
  // Gitea runs as root, as CI does, only when told to.
  writeFileSync(config, ["I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true", ...lines].join("\n"));

  const flags = ["--config", config, "--work-path", folder];
  const run = (...args) => execFileSync(program, [...args, ...flags], { encoding: "utf8", cwd: folder });
  run("migrate");
  run(
    "admin",
    "user",
    "create",
    "--username=ops",
    "--email=ops@example.com",
    "--random-password",
    "--must-change-password=false",
  );
  const token = run("admin", "user", "generate-access-token", "--username=ops", "--scopes=all", "--raw")
    .trim()
    .split("\n")
    .at(-1);

  const server = launch(program, ["web", ...flags], { cwd: folder });
  while (!(await fetch(`${url}/api/healthz`).catch(() => undefined))?.ok) {
    if (server.ended) throw new Error(`Gitea ended before it was healthy:\n${server.output}`);
    await sleep(100);
  }
  return {
    url,
    token,
    api: connect(`${url}/api/v1`, undefined, {
      authorization: `token ${token}`,
      "content-type": "application/json",
    }),
    async dispose() {
      await server.signal("SIGKILL");
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
