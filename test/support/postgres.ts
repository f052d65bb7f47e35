import { execFileSync } from "node:child_process";
import { chownSync, globSync, realpathSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import pg from "pg";
import { findProgram } from "./programs.ts";
import { freePort, scratchFolder } from "./server.ts";

const NOBODY = 65_534;

export const findPostgres = () =>
  findProgram(
    "initdb",
    "Install PostgreSQL, for example with: apt-get install postgresql",
    globSync("/usr/lib/postgresql/*/bin"),
  );

/** A PostgreSQL server of its own, on loopback. */
export async function startPostgres(initdb) {
  const folder = scratchFolder();
  const port = await freePort();
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) chownSync(folder, NOBODY, NOBODY);
  const run = (program, ...args) =>
    execFileSync(join(dirname(realpathSync(initdb)), program), ["-D", join(folder, "data"), ...args], {
      ...user,
      cwd: folder,
      stdio: "ignore",
    });

  run("initdb", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--no-locale", "--no-sync");
  const url = `postgres://postgres@127.0.0.1:${port}/postgres`;
  let running = false;
  const postgres = {
    url,
    start() {
      run("pg_ctl", "start", "--wait", "-o", `-p ${port} -h 127.0.0.1 -k ${folder} -F`);
      running = true;
    },
    stop() {
      if (running) run("pg_ctl", "stop", "--wait", "--mode=immediate");
      running = false;
    },
    async query(text, values) {
      const client = new pg.Client(url);
      await client.connect();
      return (await client.query(text, values).finally(() => client.end())).rows;
    },
    dispose() {
      postgres.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
  postgres.start();
  return postgres;
}
