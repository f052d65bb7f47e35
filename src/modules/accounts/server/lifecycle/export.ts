import { makeZip } from "client-zip";
import { getTableName } from "drizzle-orm";
import { omit } from "es-toolkit";
import type { MemberContext } from "../../../../core/http/route.ts";
import { rowsByKey } from "../../../../core/platform/database.ts";
import { now } from "../../../../core/platform/ids.ts";
import { textStream } from "../../../../core/platform/streams.ts";
import { formerMembersOf } from "../../../../core/tenants/memberships.ts";
import { settingsOf } from "../../../../core/tenants/profile.ts";
import type { TenantTable } from "../../../../core/tenants/tenant-data.ts";
import { messagePages, type OpenThread } from "../../../../core/threads/open.ts";
import { VERSION } from "../../../../shared/version.ts";
import { allThreads } from "./threads.ts";

const EXPORT_FORMAT = 1;
const RUNS_PAGE = 200;

const jsonLines = (values: unknown[]): string => values.map((value) => `${JSON.stringify(value)}\n`).join("");

async function overview({ env, tenant, profile, actor }: MemberContext): Promise<string> {
  const fields = {
    format: EXPORT_FORMAT,
    version: VERSION,
    exported_at: now(),
    tenant: await tenant.status(),
    settings: settingsOf(env, profile),
    provider: profile.provider && omit(profile.provider, ["key"]),
    audit_head: (await tenant.readProfile()).chain,
    members: await tenant.listMembers(),
    former_members: await formerMembersOf(env, actor.tenantId),
    invitations: await tenant.listInvitations(),
    packages: await tenant.listPackages(),
    keys: await tenant.listKeys(actor),
    assistants: await Promise.all(
      (await tenant.listAssistants()).map(async (current) => ({
        current,
        versions: await tenant.assistantVersions(current.assistant_id),
      })),
    ),
  };
  return JSON.stringify(fields, null, 2);
}

/** The thread, then its checkpoints, messages and runs. Every branch and sub-agent is there. */
async function* threadLines({ entry, object }: OpenThread): AsyncGenerator<string> {
  const outline = await object.outline();
  const { id, userId, shared, metadata, createdAt } = entry;
  yield jsonLines([{ kind: "thread", id, userId, shared, metadata, createdAt, head: outline?.head ?? null }]);
  if (!outline) return;
  yield jsonLines(outline.checkpoints.map((checkpoint) => ({ kind: "checkpoint", ...checkpoint })));
  for await (const rows of messagePages(object, outline)) {
    yield jsonLines(
      rows.map(({ seq, parent, scope, runId, body, summary }) => ({
        kind: "message",
        seq,
        parent,
        scope,
        runId,
        message: JSON.parse(body),
        summary: summary ?? undefined,
      })),
    );
  }
  for (let offset = 0, more = true; more; offset += RUNS_PAGE) {
    const runs = await object.listRuns({ limit: RUNS_PAGE, offset });
    yield jsonLines(runs.map((run) => ({ kind: "run", ...run })));
    more = runs.length === RUNS_PAGE;
  }
}

async function* tableLines(
  { workspace }: MemberContext,
  { table, key, hidden = [], pageRows, current = (row) => row }: TenantTable,
): AsyncGenerator<string> {
  const { db } = workspace;
  for await (const rows of rowsByKey(db.pg, table, key, db.own(table), pageRows)) {
    const shown: object[] = [];
    for (const row of rows)
      shown.push(
        omit<Record<string, unknown>, string>({ ...(await current(row, workspace)) }, [
          "tenant_id",
          ...hidden,
        ]),
      );
    yield jsonLines(shown);
  }
}

async function* entries(c: MemberContext): AsyncGenerator<{ name: string; input: string | ReadableStream }> {
  yield { name: "tenant.json", input: await overview(c) };
  for (const { name } of await c.tenant.listPackages()) {
    const files = (await c.tenant.findPackage(name))?.files ?? {};
    for (const [path, input] of Object.entries(files)) yield { name: `packages/${name}/${path}`, input };
  }
  for (const externalStorage of c.modules.flatMap((module) => module.externalStorage ?? []))
    yield {
      name: `${externalStorage.name}.json`,
      input: JSON.stringify(await externalStorage.export(c.env, c.profile.id), null, 2),
    };
  for (const each of c.modules.flatMap(({ tables = [] }) => tables))
    yield { name: `records/${getTableName(each.table)}.jsonl`, input: textStream(tableLines(c, each)) };
  for await (const threads of allThreads(c)) {
    for (const thread of threads)
      yield { name: `threads/${thread.entry.id}.jsonl`, input: textStream(threadLines(thread)) };
  }
  const { files } = c.workspace;
  for await (const paths of files.list("")) {
    for (const path of paths) {
      const object = await files.get(path);
      if (object) yield { name: `files/${path}`, input: object.body };
    }
  }
}

/** Streams a zip, so that its size is not limited by memory. It contains no secrets. */
export const exportTenant = (c: MemberContext): ReadableStream => makeZip(entries(c));
