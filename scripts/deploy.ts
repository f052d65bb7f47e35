// Deploys Signalbox to Cloudflare and Neon. docs/deploying.md explains each step.

import { join } from "node:path";
import { Command } from "commander";
import { platformModel } from "../src/core/models/config.ts";
import { openServer } from "../src/local/postgres.ts";
import { reasonOf } from "../src/local/startup-error.ts";
import { createClient } from "../src/shared/client.ts";
import type { Settings } from "../src/shared/settings.ts";
import { planSecrets, type SecretFlags } from "./deploy/secrets.ts";
import { readDeploySettings } from "./deploy/settings.ts";
import { SMOKE_TENANT, smokeTest } from "./deploy/smoke.ts";
import { API, checkBundle, checkPrivate, SANDBOXES } from "./deploy/workers.ts";
import { deleteSecrets, deployWorker, ensureBucket, secretNames } from "./deploy/wrangler.ts";

interface Flags extends SecretFlags {
  settings: string;
  dryRun?: boolean;
}

const FIRST_TENANT = { name: "My team", credits: 10_000, sample_data: true };

const step = (text: string): void => console.log(`\n== ${text}`);

/** Applies the migrations that the database lacks, and says whether it has ever had a tenant. */
async function migrate(url: string): Promise<{ isInUse: boolean }> {
  const postgres = await openServer(url, join(import.meta.dirname, "..", "migrations", "postgres"));
  const query = "SELECT 1 FROM tenants WHERE name <> $1 LIMIT 1";
  const [found] = await postgres.run([{ query, params: [SMOKE_TENANT] }]).finally(postgres.close);
  return { isInUse: Boolean(found?.rowCount) };
}

function addressOf(settings: Settings, targets: string[]): string {
  const url = settings.SIGNALBOX_PUBLIC_URL ?? targets.find((target) => /^https?:\/\//.test(target));
  if (!url)
    throw new Error("The API worker is deployed, but its address is not known. Set SIGNALBOX_PUBLIC_URL.");
  return url;
}

async function welcome(url: string, operatorKey: string): Promise<string> {
  const operator = createClient(url, operatorKey);
  const tenant = await operator.request("POST", "/operator/tenants", { body: FIRST_TENANT });
  return `  Sign in          ${tenant.sign_in_url}
  Owner's API key  ${tenant.api_key}
  Operator's key   ${operatorKey}

The link works once, for a day. The owner's key is not shown again.`;
}

async function deploy(flags: Flags): Promise<void> {
  step("Checking the settings and the bundles");
  const settings = readDeploySettings(flags.settings);
  console.log(
    `Platform model: ${platformModel(settings)?.model ?? "none, so each tenant needs its own key"}`,
  );
  for (const worker of SANDBOXES) checkPrivate(worker);
  for (const worker of [...SANDBOXES, API]) console.log(checkBundle(worker));
  if (flags.dryRun) return console.log("\nThe dry run passed. Nothing was contacted or changed.");

  step("Migrating the database");
  const deployed = secretNames(API);
  const { isInUse } = await migrate(settings.SIGNALBOX_DATABASE_URL);
  const secrets = planSecrets(settings, { deployed, isInUse }, flags);

  step("Creating the bucket, if it is missing");
  for (const bucket of API.buckets) ensureBucket(bucket);

  // First, because the API worker is bound to them.
  for (const worker of SANDBOXES) {
    step(`Deploying ${worker.name}`);
    deployWorker(worker);
  }
  step(`Deploying ${API.name}, with its secrets`);
  const url = addressOf(settings, deployWorker(API, secrets.send));
  if (secrets.remove.length > 0) deleteSecrets(API, secrets.remove);

  step(`Testing ${url}`);
  await smokeTest(url, secrets.operatorKey, settings);

  // A later deploy may run in CI, where a key that is printed stays in the log.
  const access = isInUse ? `  Sign in at ${new URL("/app/", url)}` : await welcome(url, secrets.operatorKey);
  console.log(`\nSignalbox is running at ${url}\n\n${access}`);
}

const flags = new Command("npm run deploy --")
  .option("--dry-run", "check the settings and the bundles, and contact nothing")
  .option("--settings <file>", "the settings, which the environment overrides", ".env.deploy")
  .option("--prune", "delete the deployed settings that are no longer given")
  .option("--rotate-operator-key", "replace the operator's key with SIGNALBOX_OPERATOR_TOKEN")
  .option("--rotate-master-secret", "replace the master secret with SIGNALBOX_MASTER_SECRET")
  .parse()
  .opts<Flags>();

await deploy(flags).catch((error: unknown) => {
  console.error(`\nThe deploy stopped: ${reasonOf(error)}`);
  process.exitCode = 1;
});
