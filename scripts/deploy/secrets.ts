// Cloudflare tells which secrets a worker has but never their values, so a key that is there is left alone.
import { appendFileSync, chmodSync } from "node:fs";
import { omit } from "es-toolkit";
import { newMasterSecret, newOperatorToken } from "../../src/local/data-folder.ts";
import { type Settings, WORKER_SETTINGS } from "../../src/shared/settings.ts";

const MASTER = "SIGNALBOX_MASTER_SECRET";
const PREVIOUS = "SIGNALBOX_MASTER_SECRET_PREVIOUS";
const OPERATOR = "SIGNALBOX_OPERATOR_TOKEN";

export interface SecretFlags {
  /** The file that a new key is saved in. */
  settings: string;
  prune?: boolean;
  rotateOperatorKey?: boolean;
  rotateMasterSecret?: boolean;
}

export interface Deployment {
  /** The names of the API worker's secrets. */
  deployed: string[];
  /** Whether the database has had a tenant. */
  isInUse: boolean;
}

export interface SecretPlan {
  send: Settings;
  remove: string[];
  operatorKey: string;
}

function requireKeys(given: Settings, { deployed, isInUse }: Deployment, flags: SecretFlags): void {
  if (flags.rotateMasterSecret && !(given[MASTER] && given[PREVIOUS] && given[MASTER] !== given[PREVIOUS]))
    throw new Error(`To rotate, set ${MASTER} to the new secret and ${PREVIOUS} to the one in use.`);
  if (
    given[PREVIOUS] &&
    deployed.includes(MASTER) &&
    !deployed.includes(PREVIOUS) &&
    !flags.rotateMasterSecret
  )
    throw new Error(
      `${PREVIOUS} is new, so add --rotate-master-secret. Without it the deployed secret would stay.`,
    );
  if (isInUse && !deployed.includes(MASTER) && !given[MASTER])
    throw new Error(
      `The database has tenants, but this account's worker has no master secret. Check the Cloudflare account, or set ${MASTER} to the one that they used.`,
    );
  if (deployed.includes(OPERATOR) && !given[OPERATOR])
    throw new Error(
      `Set ${OPERATOR} to the operator's key. If it is lost, set a new one and add --rotate-operator-key.`,
    );
}

/** Saved before it is sent, since it can never be read back. */
function saveNew(file: string, name: string, value: string): string {
  appendFileSync(file, `\n${name}=${value}\n`, { mode: 0o600, flush: true });
  chmodSync(file, 0o600);
  console.log(`A new ${name} is saved in ${file}. Keep a copy of it somewhere safe.`);
  return value;
}

export function planSecrets(given: Settings, deployment: Deployment, flags: SecretFlags): SecretPlan {
  const { deployed } = deployment;
  requireKeys(given, deployment, flags);
  const remove = WORKER_SETTINGS.filter((name) => name !== MASTER && deployed.includes(name) && !given[name]);
  if (remove.length > 0 && !flags.prune)
    throw new Error(
      `The deployed worker also has ${remove.join(", ")}. Give each again, or add --prune to delete them.`,
    );

  const operatorKey = given[OPERATOR] ?? saveNew(flags.settings, OPERATOR, newOperatorToken());
  const send: Settings = omit(given, [MASTER, OPERATOR]);
  if (flags.rotateOperatorKey || !deployed.includes(OPERATOR)) send[OPERATOR] = operatorKey;
  if (flags.rotateMasterSecret || !deployed.includes(MASTER))
    send[MASTER] = given[MASTER] ?? saveNew(flags.settings, MASTER, newMasterSecret());
  else console.log("The deployed master secret stays as it is.");
  return { send, remove, operatorKey };
}
