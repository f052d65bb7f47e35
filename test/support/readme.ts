import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { WORKER_SETTINGS } from "../../src/shared/settings.ts";
import { freePort, launch, ROOT, scratchFolder, untilHealthy } from "./server.ts";

/** These win over a .env file in the checkout. */
export const BLANK_SETTINGS = Object.fromEntries(WORKER_SETTINGS.map((name) => [name, ""]));

/** Runs a page's first command, and returns its other commands and its text. All are as written, but with the test's own model, port and data folder. */
export async function startAsIn(page, modelUrl, settings = {}) {
  const [data, port] = [scratchFolder(), await freePort()];
  const url = `http://localhost:${port}`;
  const text = readFileSync(join(ROOT, page), "utf8")
    .replace("http://localhost:11434/v1", modelUrl)
    .replaceAll("localhost:2280", `localhost:${port}`)
    .replaceAll(".signalbox/", `${data}/`)
    .replaceAll("cli -- ", `cli -- --data ${data} `);
  const [start, ...commands] = text.match(/(?<=```sh\n)[^`]+/g);
  const env = { ...BLANK_SETTINGS, ...settings, XDG_STATE_HOME: data, XDG_CONFIG_HOME: data };
  const shell = (script) => launch("sh", ["-ec", script], { cwd: ROOT, env });
  const server = shell(`exec env ${start.trim()} -- --port ${port} --data ${data}`);
  onTestFinished(async () => {
    await server.signal("SIGKILL");
    rmSync(data, { recursive: true, force: true });
  });
  await untilHealthy(url, server);
  await expect.poll(() => server.output).toContain("running at");
  return { url, data, server, commands, text, shell };
}
