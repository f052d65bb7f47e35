// A Gitea server on loopback, which contacts nothing, with one user and a few made-up repositories.
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "es-toolkit";
import { freePort, launch, scratchFolder, untilHealthy } from "../../support/server.ts";
import { install, programPath } from "../programs.ts";
import { jsonApi } from "./json-api.ts";

export const DEPLOY_PASSWORD = "made-up-tulip-9052";

export const FILES = {
  "README.md": "# Lab\n\nZürich 机房\n",
  "deploy/app.env": `HOST=db.example\nDB_PASSWORD=${DEPLOY_PASSWORD}\n`,
  "deploy/hosts.json": '[{"host": "r1"}, {"host": "r2"}]\n',
  "deploy/hosts.csv": "host,site\nr1,hq\n",
  "logo.png": Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"),
  "graphql/reply.json": '{"errors": ["Not found"]}',
  "logo.svg": '<svg xmlns="http://www.w3.org/2000/svg"></svg>',
  "old.txt": Buffer.from("Zürich", "latin1"),
  "empty.txt": "",
  ...Object.fromEntries(range(1, 41).map((number) => [`configs/r${number}.cfg`, `hostname r${number}\n`])),
};

async function seed(api) {
  const lab = "/repos/ops/lab";
  // Another repository's issue comes first, so that no issue's id is its number.
  for (const name of ["other", "lab"]) await api("POST", "/user/repos", { name, private: true });
  await api("POST", "/repos/ops/other/issues", { title: "Elsewhere" });
  const bug = await api("POST", `${lab}/labels`, { name: "bug", color: "#ee0701" });
  for (const number of range(1, 121)) {
    const more = number % 40 === 0 && { labels: [bug.id], assignees: ["ops"] };
    await api("POST", `${lab}/issues`, { title: `Issue ${number}`, ...more });
  }
  for (const number of range(1, 6))
    await api("POST", `${lab}/issues/1/comments`, { body: `Seen on r${number} too.` });
  await api("PUT", `${lab}/topics`, { topics: ["bgp", "ntp", "ospf"] });
  await api("POST", `${lab}/wiki/new`, { title: "Runbook", content_base64: btoa("Restart r1.") });

  const commit = (files, fields) =>
    api("POST", `${lab}/contents`, {
      files: Object.entries(files).map(([path, text]) => ({
        operation: "create",
        path,
        content: Buffer.from(text).toString("base64"),
      })),
      ...fields,
    });
  await commit(FILES, { message: "Add the lab\n\nWith its configurations." });
  await commit({ "ntp.cfg": "ntp server 192.0.2.1\n" }, { message: "Add NTP", new_branch: "ntp" });
  await api("POST", `${lab}/pulls`, { title: "Add NTP", head: "ntp", base: "main" });
  await api("POST", `${lab}/releases`, { tag_name: "v1.0", name: "First", target_commitish: "main" });
}

export async function startGitea(fill = seed) {
  install("gitea", { conda: ["gitea=1.25"], pypi: [] });
  const program = programPath("gitea", "gitea");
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
    // Below the number of files, so that a tree has pages.
    api: { DEFAULT_GIT_TREES_PER_PAGE: 20 },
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
  const addUser = (name) =>
    run(
      "admin",
      "user",
      "create",
      `--username=${name}`,
      `--email=${name}@example.com`,
      "--random-password",
      "--must-change-password=false",
    );
  addUser("ops");
  // Its log goes to the same output, before the token or after it.
  const newToken = (scopes, user = "ops") =>
    run(
      "admin",
      "user",
      "generate-access-token",
      `--username=${user}`,
      `--token-name=${scopes}`,
      `--scopes=${scopes}`,
      "--raw",
    ).match(/[0-9a-f]{40}/)[0];
  const [token, issuesToken] = [newToken("all"), newToken("read:issue")];

  const server = launch(program, ["web", ...flags], { cwd: folder });
  async function dispose() {
    await server.signal("SIGKILL");
    rmSync(folder, { recursive: true, force: true });
  }
  const api = jsonApi(`${url}/api/v1`, `token ${token}`);
  try {
    await untilHealthy(url, server, "/api/healthz");
    await fill(api);
  } catch (error) {
    await dispose();
    throw error;
  }
  return { url, token, issuesToken, api, addUser, newToken, dispose };
}
