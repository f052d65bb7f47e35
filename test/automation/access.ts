import { ask } from "../support/tenant.ts";

export const PUBLIC = ["post /triggers/fire"];

export const VIEWER_SENDS = /^post \/runs\/crons\/(search|count)$/;

export const params = async ({ tenant, victim, secret }) => ({
  cron_id: (await victim.sdk.crons.create("core", { schedule: "0 0 1 1 *", ...ask(secret) })).cron_id,
  trigger_id: (await victim.ok("POST", "/triggers", { name: "T", prompt: secret })).id,
  webhook_id: (await tenant.ok("POST", "/webhooks", { url: "https://hooks.invalid/", runs: "named" })).id,
});

export const bodies = () => [[/\/runs\/crons$/, { schedule: "0 0 1 1 *", ...ask("hello") }]];
