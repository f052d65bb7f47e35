// How registering a database differs from registering an HTTP API.
import { newId, now } from "../../../../core/platform/ids.ts";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { invalidField, isApiError } from "../../../../shared/errors.ts";
import {
  databaseAddress,
  databaseUrl,
  dialectOf,
  isDialect,
  PRODUCT_NAMES,
} from "../../contract/databases.ts";
import type { ServiceChanges } from "../../contract/services.ts";
import type { ServiceRow } from "../postgres-schema.ts";
import { readSchema } from "./schema.ts";

/** Settles what a database's URL implies. A password that was typed in it becomes the secret. */
export function impliedByUrl(changes: ServiceChanges, presentUrl: string): ServiceChanges {
  const url = changes.url ?? presentUrl;
  const dialect = dialectOf(url);
  const { preset } = changes;
  if (preset && preset !== dialect && (dialect || isDialect(preset)))
    throw invalidField(
      "preset",
      `${preset} does not go with a URL that starts with ${new URL(url).protocol}//`,
    );
  if (!dialect) return changes;
  if (changes.spec_path) throw invalidField("spec_path", "A database's reference is its schema");

  const address = databaseAddress(url);
  const { type, username, secret = address.password } = changes.auth ?? {};
  const user = address.user || username;
  if (!user || !address.database)
    throw invalidField("url", `Name the user and the database, as in ${dialect}://user@host/database`);
  if (username && username !== user) throw invalidField("auth.username", "The URL names another user");
  const hasPassword = secret !== "" && type !== "none";
  return {
    ...changes,
    url: changes.url && databaseUrl({ ...address, user }),
    auth: hasPassword ? { type: "basic", username: user, secret } : changes.auth && { type: "none" },
    preset: dialect,
    readonly: true,
  };
}

/**
 * Tries the credentials and counts the tables. A role with too many privileges is refused. A database that cannot be
 * reached is registered with a warning, since its connector may not be running yet.
 */
export async function withSchema(
  workspace: Workspace,
  service: ServiceRow,
): Promise<[ServiceRow, warning?: string]> {
  try {
    const { tables } = await readSchema(workspace, service);
    const title = PRODUCT_NAMES[databaseAddress(service.url).dialect];
    const description = {
      id: newId(),
      title,
      version: "",
      operations: tables.length,
      source: "found" as const,
      at: now(),
    };
    return [
      { ...service, description },
      tables.length === 0 ? "Its role may read no table. Grant it SELECT on some." : undefined,
    ];
  } catch (error) {
    if (!isApiError(error) || error.code === "invalid_request") throw error;
    return [service, error.message];
  }
}
