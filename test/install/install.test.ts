// Installs the package as a stranger would. It needs the npm registry, so `npm test` leaves it out.
import { execFile } from "node:child_process";
import { globSync, lstatSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { once, pickBy } from "es-toolkit";
import { afterAll, test } from "vitest";
import { call, script } from "../support/scripted-model.ts";
import { cleanEnv, freePort, launch, ROOT, scratchFolder, untilHealthy } from "../support/server.ts";
import { shared } from "../support/tenant.ts";

const scratch = scratchFolder();
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** As in the user's own shell: their Node, which may be 20, and nothing that `npm run` has added. */
const env = {
  ...Object.fromEntries(
    Object.keys(
      pickBy(process.env, (_, name) => /^npm_(config_(local_|global_)?prefix|package|lifecycle)/.test(name)),
    ).map((name) => [name, undefined]),
  ),
  PATH: process.env.INSTALL_PATH ?? process.env.PATH,
  XDG_CACHE_HOME: join(scratch, "cache"),
};

const run = async (cwd, command, ...args) =>
  (await promisify(execFile)(command, args, { cwd, env: cleanEnv(env), maxBuffer: 2 ** 26 })).stdout;

const tarball = once(async () =>
  join(scratch, (await run(ROOT, "npm", "pack", "--silent", "--pack-destination", scratch)).trim()),
);

const gitUrl = async () => `git+file://${ROOT}#${(await run(ROOT, "git", "rev-parse", "HEAD")).trim()}`;

const stateOf = (folder) =>
  globSync(["**", "**/.*"], { cwd: folder })
    .sort()
    .map((path) => `${path} ${lstatSync(join(folder, path)).mtimeMs}`);

// Each install keeps about one core busy, so two run side by side.
test.concurrent.for([
  ["the tarball", "in a project", tarball],
  ["the git URL", "in a project", gitUrl],
  ["the tarball", "globally", tarball],
  ["the git URL", "globally", gitUrl],
])(
  "%s, installed %s, serves and answers",
  { timeout: 900_000 },
  async ([what, how, source], { expect, onTestFinished }) => {
    const [prefix, work] = ["prefix", "work"].map((name) => join(scratch, `${what} ${how}`, name));
    for (const folder of [prefix, work]) mkdirSync(folder, { recursive: true });
    const isGlobal = how === "globally";
    await run(work, "npm", "install", ...(isGlobal ? ["-g"] : []), "--prefix", prefix, await source());
    const signalbox = join(prefix, isGlobal ? "bin" : "node_modules/.bin", "signalbox");
    const installed = stateOf(prefix);

    const port = await freePort();
    const server = launch(signalbox, ["serve", "--port", String(port)], {
      cwd: work,
      env: { ...env, SIGNALBOX_MODEL_URL: shared().modelUrl, SIGNALBOX_MODEL: "scripted" },
    });
    onTestFinished(() => server.signal("SIGKILL"));
    await untilHealthy(`http://127.0.0.1:${port}`, server);
    await expect.poll(() => server.output).toContain("is running");
    const question = script(call("execute_sql", { sql: "SELECT ip_address FROM netops.devices" }));
    expect(await run(work, signalbox, "ask", "--agent", "netops", question)).toContain("192.168.100.101");
    expect(await run(work, signalbox, "/python print(1111 * 1111)")).toContain("1234321");
    expect((await fetch(`http://127.0.0.1:${port}/app/icon.svg`)).status).toBe(200);

    await server.signal("SIGTERM");
    expect(await run(work, signalbox, "backup")).toContain("Saved");
    expect(stateOf(prefix)).toEqual(installed);
  },
);
