// Tries each part of a fresh deployment as a tenant would, in a tenant that is deleted afterwards.

import { randomUUID } from "node:crypto";
import pRetry from "p-retry";
import { platformModel } from "../../src/core/models/config.ts";
import { reasonOf } from "../../src/local/startup-error.ts";
import type { RunBody } from "../../src/shared/client.ts";
import { type Client, createClient, RequestError } from "../../src/shared/client.ts";
import type { Message } from "../../src/shared/messages.ts";
import type { Settings } from "../../src/shared/settings.ts";

export const SMOKE_TENANT = "Deployment check";

/** Covers the doctor's two short calls on the dearest model. */
const SMOKE_CREDITS = 1000;

/** Cloudflare is said to allow a request 32 calls to other workers. This shows whether that binds a run. */
const SANDBOX_CALLS = 50;

/** A service that fails this can still be used, for shorter runs. */
const MANY_CALLS = `One run with ${SANDBOX_CALLS} sandbox calls`;

/** A new address, or a new secret, can take a minute to reach every data centre. */
const PATIENCE = { retries: 8, minTimeout: 1000, maxTimeout: 15_000 };

/** Streams one run, and fails unless its tool's result holds `expected`. */
async function expectResult(tenant: Client, agent: string, content: string, expected: string): Promise<void> {
  const thread_id = randomUUID();
  await tenant.request("POST", "/threads", { body: { thread_id } });
  const run: RunBody = {
    assistant_id: agent,
    input: { messages: [{ role: "user", content }] },
    stream_mode: ["values"],
  };
  let messages: Message[] = [];
  for await (const { event, data } of tenant.streamRun(thread_id, run)) {
    if (event === "error") throw new Error(JSON.stringify(data));
    if (event === "values") ({ messages } = data as { messages: Message[] });
  }
  const result = String(messages.find(({ type }) => type === "tool")?.content);
  if (!result.includes(expected)) throw new Error(`Expected ${expected} in ${result.slice(0, 500)}`);
}

/** A health profile needs no model. Each of its checks asks the sandbox twice: for faults, and for the data's age. */
async function manySandboxCalls(tenant: Client): Promise<void> {
  const body = new Blob([`device,collected_at\nR1,${new Date().toISOString()}\n`]);
  await tenant.request("POST", "/tables", { query: { name: "smoke.seen", filename: "seen.csv" }, body });
  const checks = Array.from({ length: SANDBOX_CALLS / 2 }, (_, index) => ({
    name: `Check ${index}`,
    severity: "info" as const,
    sql: `SELECT device FROM smoke.seen WHERE device = '${index}'`,
  }));
  await tenant.request("PUT", "/health-profiles/{profile}", {
    params: { profile: "smoke" },
    body: { checks },
  });
  await expectResult(tenant, "audit", '/tool run_health_profile {"name": "smoke"}', '"verdict":"healthy"');
}

async function doctor(tenant: Client, hasModel: boolean): Promise<void> {
  const { checks } = await tenant.request("GET", "/doctor");
  // The model is ok only if it made a tool call.
  const failing = checks.filter(({ part, state }) =>
    part === "model" ? hasModel && state !== "ok" : state === "failing",
  );
  if (failing.length > 0)
    throw new Error(failing.map(({ part, message }) => `${part}: ${message}`).join(" "));
}

async function webApp(url: string): Promise<void> {
  const { ok, status } = await fetch(`${url.replace(/\/+$/, "")}/app/icon.svg`, { redirect: "manual" });
  if (!ok) throw new Error(`The server answered with HTTP ${status}.`);
}

async function auditChain(tenant: Client): Promise<void> {
  const verdict = await tenant.request("GET", "/audit/verify");
  if (!verdict.ok) throw new Error(JSON.stringify(verdict));
}

async function untilAnswering(operator: Client): Promise<void> {
  await pRetry(() => operator.request("GET", "/operator/settings"), PATIENCE).catch((error: unknown) => {
    const isRefused = error instanceof RequestError && error.status === 401;
    const advice = isRefused
      ? " SIGNALBOX_OPERATOR_TOKEN is not the deployed key; --rotate-operator-key replaces that."
      : "";
    throw new Error(`The workers are deployed, but the test could not begin. ${reasonOf(error)}${advice}`);
  });
}

export async function smokeTest(url: string, operatorKey: string, settings: Settings): Promise<void> {
  const operator = createClient(url, operatorKey);
  await untilAnswering(operator);
  const { api_key } = await operator.request("POST", "/operator/tenants", {
    body: { name: SMOKE_TENANT, credits: SMOKE_CREDITS },
  });
  const tenant = createClient(url, api_key);
  const trials: Record<string, () => Promise<unknown>> = {
    "The web app": () => webApp(url),
    "The doctor's checks": () => doctor(tenant, platformModel(settings) !== undefined),
    Python: () => expectResult(tenant, "core", "/python print(1111 * 1111)", "1234321"),
    JavaScript: () => expectResult(tenant, "core", "/js console.log(1111 * 1111)", "1234321"),
    Shell: () => expectResult(tenant, "core", "/sh echo $((1111 * 1111))", "1234321"),
    [MANY_CALLS]: () => manySandboxCalls(tenant),
    "The audit chain": () => auditChain(tenant),
    "Deleting the test's tenant": () => tenant.request("DELETE", "/tenant", { body: { name: SMOKE_TENANT } }),
  };

  let hasFailed = false;
  for (const [name, trial] of Object.entries(trials)) {
    try {
      await trial();
      console.log(`ok     ${name}`);
    } catch (error) {
      hasFailed ||= name !== MANY_CALLS;
      console.log(`${name === MANY_CALLS ? "WARN  " : "FAILED"} ${name}: ${reasonOf(error)}`);
    }
  }
  if (hasFailed) throw new Error("The workers are deployed, but the test above failed.");
}
