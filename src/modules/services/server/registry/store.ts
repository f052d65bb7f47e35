import { eq } from "drizzle-orm";
import type { ChangeEvent, Workspace } from "../../../../core/platform/workspace.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { type Service, ServiceName } from "../../contract/services.ts";
import { requireHttp } from "../address.ts";
import { describe, descriptionPath } from "../descriptions.ts";
import { type ServiceRow, services } from "../postgres-schema.ts";

type Reader = Pick<Workspace, "db">;

export function serviceView(service: ServiceRow): Service {
  const { tenant_id, revision, secret, connector, ...shown } = service;
  return { ...shown, via: connector?.name ?? null, ...describe(service) };
}

export const listServices = ({ db }: Reader): Promise<ServiceRow[]> =>
  db.pg.select().from(services).where(db.own(services)).orderBy(services.name);

export async function findService({ db }: Reader, name: string): Promise<ServiceRow | undefined> {
  const valid = ServiceName.safeParse(name).data;
  if (!valid) return undefined;
  const [row] = await db.pg
    .select()
    .from(services)
    .where(db.own(services, eq(services.name, valid)));
  return row;
}

export async function requireService(workspace: Reader, name: string): Promise<ServiceRow> {
  const service = await findService(workspace, name);
  if (service) return service;
  const names = (await listServices(workspace)).map((each) => each.name);
  const advice = names.length > 0 ? `The services are: ${names.join(", ")}.` : "None is registered yet.";
  throw new ApiError("not_found", `There is no service "${name}". ${advice}`);
}

/** Creates, replaces or removes a service. Throws a conflict if it has changed since `before` was read. */
export async function swapService(
  { db, files, team, commit }: Workspace,
  before: ServiceRow | undefined,
  after: ServiceRow | undefined,
  event: ChangeEvent,
): Promise<void> {
  const unchanged =
    before && db.own(services, eq(services.name, before.name), eq(services.revision, before.revision));
  let isSwapped = false;
  if (before && after) isSwapped = await commit(event, db.pg.update(services).set(after).where(unchanged));
  else if (before) isSwapped = await commit(event, db.pg.delete(services).where(unchanged));
  else if (after) isSwapped = await commit(event, db.pg.insert(services).values(after).onConflictDoNothing());

  const [kept, dropped] = isSwapped ? [after, before] : [before, after];
  if (dropped?.description && dropped.description.id !== kept?.description?.id)
    await files.delete(descriptionPath(dropped.description));
  if (!isSwapped)
    throw new ApiError(
      "conflict",
      "Someone else changed this service meanwhile. Nothing was changed; try again.",
      { reason: "changed_meanwhile" },
    );
  if (before?.name !== after?.name || before?.preset !== after?.preset) await team.refreshNames();
}

export async function requireWritable(workspace: Workspace, name: string): Promise<ServiceRow> {
  const service = await requireService(workspace, name);
  requireHttp(service);
  if (service.readonly)
    throw new ApiError(
      "forbidden",
      `The service ${service.name} is read-only. An admin can allow writes to it on the Services page.`,
    );
  return service;
}
