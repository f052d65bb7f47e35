// NetBox from PyPI on loopback, with a PostgreSQL and a Redis of its own. See netbox/seed.py for what it holds.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, realpathSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { netbox } from "../../../src/modules/services/server/integrations/netbox/index.ts";
import { findPostgres, startPostgres } from "../../support/postgres.ts";
import { freePort, launch, scratchFolder, untilHealthy } from "../../support/server.ts";
import { install, programPath } from "../programs.ts";
import { jsonApi } from "./json-api.ts";

const RELEASE = "netbox==4.7.3";
const SCRIPTS = join(import.meta.dirname, "netbox");

const V1_TOKEN = "0123456789abcdef0123456789abcdef01234567";
const V2_TOKEN = "nbt_MadeUpKey123.MadeUpForTests0123456789MadeUpForTests01";

const program = (name) => programPath("netbox", name);
const run = (command, args, env = {}) =>
  promisify(execFile)(command, args, { env: { ...process.env, ...env } });

/** The seeded database is kept as a dump, beside the programs, until the seed changes. */
async function fillDatabase(initdb, url, env) {
  const tool = (name) => join(dirname(realpathSync(initdb)), name);
  const seed = join(SCRIPTS, "seed.py");
  const dump = program(
    `../seeded-${createHash("sha256").update(readFileSync(seed)).digest("hex").slice(0, 12)}.sql`,
  );
  if (existsSync(dump)) {
    await run(tool("psql"), [
      "--quiet",
      "--single-transaction",
      "--set=ON_ERROR_STOP=1",
      "--file",
      dump,
      url,
    ]);
    return;
  }
  await run(program("python"), [join(SCRIPTS, "install.py")]);
  process.stderr.write("Making NetBox's database …\n");
  await run(program("python"), [seed], { ...env, V1_TOKEN, V2_TOKEN });
  await run(tool("pg_dump"), ["--file", `${dump}.part`, url]);
  renameSync(`${dump}.part`, dump);
}

export async function startNetbox() {
  install("netbox", { conda: ["python=3.13", "pip", "redis-server=8.8"], pypi: ["--no-deps", RELEASE] });
  const initdb = findPostgres();
  if (!initdb) throw new Error("NetBox needs PostgreSQL.");
  const [folder, redisPort, port] = [scratchFolder(), await freePort(), await freePort()];
  const url = `http://127.0.0.1:${port}`;
  const postgres = await startPostgres(initdb);
  const started = [
    launch(program("redis-server"), ["--bind", "127.0.0.1", "--port", String(redisPort), "--save", ""], {
      cwd: folder,
    }),
  ];
  async function dispose() {
    await Promise.all(started.map((each) => each.signal("SIGKILL")));
    postgres.dispose();
    rmSync(folder, { recursive: true, force: true });
  }
  const env = {
    NETBOX_ROOT: folder,
    NETBOX_CONFIGURATION: "configuration",
    PYTHONPATH: SCRIPTS,
    PYTHONPYCACHEPREFIX: program("../pycache"),
    POSTGRES_PORT: new URL(postgres.url).port,
    REDIS_PORT: String(redisPort),
    // Where gunicorn puts its control socket.
    HOME: folder,
  };
  try {
    await fillDatabase(initdb, postgres.url, env);
    const flags = ["--bind", `127.0.0.1:${port}`, "--threads", "4", "--timeout", "0"];
    const server = launch(program("python"), ["-m", "gunicorn", ...flags, "netbox.wsgi"], {
      env,
      cwd: folder,
    });
    started.push(server);
    await untilHealthy(url, server, "/api/status/");
    // NetBox takes long to write its description, and then keeps it for whoever asks in the same way.
    await (await fetch(url + netbox.specPaths[0], { headers: { accept: netbox.specType } })).arrayBuffer();
  } catch (error) {
    await dispose();
    throw error;
  }
  const api = jsonApi(url, `Bearer ${V2_TOKEN}`);
  return { url, token: V2_TOKEN, v1Token: V1_TOKEN, api, dispose };
}
