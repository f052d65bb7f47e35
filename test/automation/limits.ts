import { complain, countTrial, range, textOf, trial } from "../limits/trial.ts";
import { ask, connect } from "../support/tenant.ts";

const adding = (path, bodyOf) => (tenant) => (n) => tenant.ok("POST", path, bodyOf(n));

async function deliveries(tenant, count) {
  const { id } = await tenant.ok("POST", "/webhooks", { url: `${tenant.url}/health`, runs: "named" });
  const sent = [];
  for (const _ of range(count)) sent.push(await tenant.ok("POST", `/webhooks/${id}/ping`));
  const { items } = await tenant.ok("GET", `/webhooks/${id}/deliveries?limit=1000`);
  await tenant.ok("DELETE", `/webhooks/${id}`);
  complain(items.at(-1).id !== sent[0].id && `kept ${items.length}`);
}

export const TRIALS = [
  countTrial(
    "schedules",
    /100 schedules/,
    adding("/runs/crons", () => ({ schedule: "@yearly", ...ask("a") })),
  ),
  countTrial(
    "triggers",
    /50 triggers/,
    adding("/triggers", () => ({ name: "T", prompt: "a" })),
  ),
  countTrial(
    "webhooks",
    /10 webhooks/,
    adding("/webhooks", (n) => ({ url: `https://hooks.invalid/${n}`, runs: "named" })),
  ),
  trial("webhookDeliveries", /kept 1000/, deliveries, { far: 2, slow: true }),
  trial("triggerPayloadBytes", /256 KB/, async (tenant, bytes) => {
    const { token } = await tenant.ok("POST", "/triggers", { name: "T", prompt: "a" });
    await connect(tenant.url, token).ok("POST", "/triggers/fire", textOf(bytes));
  }),
];
