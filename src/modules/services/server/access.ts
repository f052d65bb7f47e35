import type { Workspace } from "../../../core/platform/workspace.ts";
import { mountOf } from "./address.ts";
import { connect } from "./connection.ts";
import { credentialOf } from "./credentials.ts";
import type { Access, Reply } from "./integration.ts";
import type { ServiceRow } from "./postgres-schema.ts";
import { parsed } from "./reading/content.ts";

/** It has the form of many real tokens, so that it is looked up and not turned away as malformed. */
const WRONG_TOKEN = "0123456789abcdef0123456789abcdef01234567";

async function getAs(
  workspace: Workspace,
  service: ServiceRow,
  path: string,
  headers?: Record<string, string>,
): Promise<Reply> {
  const url = new URL(mountOf(service.url) + path);
  return parsed(service.url, await (await connect(workspace, service)).send({ method: "GET", url, headers }));
}

export const accessTo = (workspace: Workspace, service: ServiceRow): Access => ({
  workspace,
  service,
  get: (path) => getAs(workspace, service, path),
  getAnonymously: (path) => getAs(workspace, { ...service, secret: null }, path),
});

/** Not for a service that takes a password, since a wrong one could lock the account. */
export async function getWithWrongToken({ workspace, service }: Access, path: string): Promise<Reply> {
  const headers = await credentialOf(workspace, service)?.headers(WRONG_TOKEN);
  return getAs(workspace, { ...service, secret: null }, path, headers);
}
