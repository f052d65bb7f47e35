import { cpSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect } from "vitest";
import { ROOT, scratchFolder, startServer } from "./server.ts";

const DIST = join(ROOT, "dist");

/** A copy of the build, with `resettable-worker.ts` around its API worker. */
async function buildResettable() {
  const folder = scratchFolder();
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"));
  cpSync(join(ROOT, "package.json"), join(folder, "package.json"));
  for (const name of readdirSync(DIST)) {
    // Node follows a link to a script, and the host would then find the real worker beside it.
    if (name === "api" || name.endsWith(".js"))
      cpSync(join(DIST, name), join(folder, name), { recursive: true });
    else symlinkSync(join(DIST, name), join(folder, name));
  }
  await build({
    entryPoints: [join(import.meta.dirname, "resettable-worker.ts")],
    outfile: join(folder, "api", "worker.js"),
    alias: { "built-worker": join(DIST, "api", "worker.js") },
    bundle: true,
    format: "esm",
    external: ["cloudflare:*", "node:*"],
    logLevel: "error",
  });
  return folder;
}

/**
 * A server whose objects can be restarted one at a time. An object is named by the start of
 * `Tenant/<tenant id>`, `Scheduler/<tenant id>`, `Thread/<tenant id>/<thread id>` or `Connector/<tenant id>`.
 */
export async function startResettableServer(options) {
  const folder = await buildResettable();
  const server = await startServer({ ...options, cli: join(folder, "cli.js") });
  const { dispose } = server;
  async function control(name, body) {
    const reply = await fetch(`${server.url}/test-controls/${name}`, {
      method: "POST",
      body: JSON.stringify(body),
    });
    return reply.json();
  }
  return Object.assign(server, {
    /**
     * Each trap is `{object, method, when}`, and springs at the next call of that method, or of any. It resets the
     * object `before` the call or `after` its commit, or fails the call as `retryable` or `overloaded`.
     */
    arm: (traps) => control("arm", traps),
    untilSprung: (object = "", patience = {}) =>
      expect.poll(() => control("armed", object), patience).toEqual([]),
    reset: async (object) => expect(await control("reset", object)).toBeGreaterThan(0),
    /** What an object keeps outside its tables. */
    stored: (object) => control("stored", object),
    async dispose() {
      await dispose();
      rmSync(folder, { recursive: true });
    },
  });
}
