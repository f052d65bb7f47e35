import type { Workspace } from "../../../core/platform/workspace.ts";
import { mountOf } from "./address.ts";
import { connect } from "./connection.ts";
import type { Access, Reply } from "./integration.ts";
import type { ServiceRow } from "./postgres-schema.ts";
import { parsed } from "./reading/content.ts";

export function accessTo(workspace: Workspace, service: ServiceRow): Access {
  const getAs = async (who: ServiceRow, path: string): Promise<Reply> => {
    const url = new URL(mountOf(service.url) + path);
    return parsed(service.url, await (await connect(workspace, who)).send({ method: "GET", url }));
  };
  return {
    workspace,
    service,
    get: (path) => getAs(service, path),
    getAnonymously: (path) => getAs({ ...service, secret: null }, path),
  };
}
