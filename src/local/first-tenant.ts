import type { DataFolder } from "./data-folder.ts";
import type { Postgres } from "./postgres.ts";
import { StartupError } from "./startup-error.ts";

export const OWNER_KEY_FILE = "auth_token";

export interface FirstTenantState {
  inDatabase: boolean;
  hasKey: boolean;
}

export async function firstTenantState(folder: DataFolder, postgres: Postgres): Promise<FirstTenantState> {
  const [found] = await postgres.run([
    { query: "SELECT 1 FROM tenants WHERE id = $1", params: [folder.firstTenantId] },
  ]);
  return { inDatabase: found?.rowCount === 1, hasKey: folder.read(OWNER_KEY_FILE) !== undefined };
}

/** Creates the first tenant as the operator would, or mends whichever part of it is missing. */
export async function setUpFirstTenant(api: URL, folder: DataFolder, state: FirstTenantState): Promise<void> {
  const response = await fetch(new URL("/operator/tenants", api), {
    method: "POST",
    headers: { "x-api-key": folder.operatorToken },
    body: JSON.stringify({ id: folder.firstTenantId, name: "My team", sample_data: !state.inDatabase }),
  });
  const reply = (await response.json()) as { api_key: string; message?: string };
  if (!response.ok) throw new StartupError(`The first tenant could not be set up: ${reply.message}`);
  folder.write(OWNER_KEY_FILE, reply.api_key);
}
