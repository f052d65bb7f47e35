import { randomUUID } from "node:crypto";
import { createClient } from "../shared/client.ts";
import type { DataFolder } from "./data-folder.ts";
import type { Postgres } from "./postgres.ts";
import { reasonOf, StartupError } from "./startup-error.ts";

export const OWNER_KEY_FILE = "auth_token";

const ID_FILE = "first_tenant";
const STARTING_CREDITS = 10_000;

export interface FirstTenantState {
  id: string;
  inDatabase: boolean;
  hasKey: boolean;
}

export async function firstTenantState(folder: DataFolder, postgres: Postgres): Promise<FirstTenantState> {
  const id = folder.read(ID_FILE);
  const [found] = await postgres.run([
    { query: "SELECT deleted_at FROM tenants WHERE id = $1", params: [id ?? null] },
  ]);
  const [row] = (found?.rows ?? []) as [deletedAt: string | null][];
  if (id && !row?.[0])
    return { id, inDatabase: row !== undefined, hasKey: folder.read(OWNER_KEY_FILE) !== undefined };
  // There is no first tenant yet, or its owner deleted it.
  const fresh = randomUUID();
  folder.write(ID_FILE, fresh);
  return { id: fresh, inDatabase: false, hasKey: false };
}

/** Creates the first tenant as the operator would, or mends whichever part of it is missing. */
export async function setUpFirstTenant(api: URL, folder: DataFolder, state: FirstTenantState): Promise<void> {
  const body = {
    id: state.id,
    name: "My team",
    credits: STARTING_CREDITS,
    private_network: true,
    sample_data: !state.inDatabase,
  };
  try {
    const operator = createClient(api.origin, folder.operatorToken);
    const { api_key } = await operator.request("POST", "/operator/tenants", { body });
    folder.write(OWNER_KEY_FILE, api_key);
  } catch (error) {
    throw new StartupError(`The first tenant could not be set up: ${reasonOf(error)}`);
  }
}

/** A link that signs the first owner in, unless the key in the data folder has been revoked. */
export async function ownerSignInLink(api: URL, folder: DataFolder): Promise<string | undefined> {
  const owner = createClient(api.origin, folder.read(OWNER_KEY_FILE));
  return (await owner.request("POST", "/auth/links").catch(() => undefined))?.url;
}
