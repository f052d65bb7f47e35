import { expect, onTestFinished } from "vitest";
import { CLI, launch } from "./server.ts";
import { newTenant } from "./tenant.ts";

/** Runs `signalbox connect` for one test, and waits until the server has welcomed it. */
export async function runConnector(url, token, args, env = {}) {
  const running = launch(process.execPath, [CLI, "connect", "--url", url, ...args], {
    env: { SIGNALBOX_CONNECTOR_TOKEN: token, ...env },
  });
  onTestFinished(() => running.signal("SIGKILL"));
  await expect.poll(() => running.output).toContain("Connected to");
  return running;
}

export async function addConnector(tenant, name, args, url = tenant.url) {
  const { token } = await tenant.ok("POST", "/connectors", { name });
  return { token, process: await runConnector(url, token, args) };
}

/** A tenant with no private network, and a writable service `svc` via the connector `office`. */
export async function tenantVia({ url }, fields = {}, { args = [], serverUrl } = {}) {
  const tenant = await newTenant({ sample_data: false });
  const connector = await addConnector(tenant, "office", ["--allow", url, ...args], serverUrl);
  await tenant.ok("PATCH", "/settings", { enable_api_write: true });
  await tenant.ok("POST", "/services", { name: "svc", url, via: "office", readonly: false, ...fields });
  return { ...tenant, connector };
}

export const expectOnline = (tenant) =>
  expect.poll(async () => (await tenant.ok("GET", "/connectors")).items[0].online);
