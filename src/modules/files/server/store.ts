import { and, desc, eq, gte, inArray, lt, or, sql } from "drizzle-orm";
import { total } from "../../../core/platform/database.ts";
import { newId } from "../../../core/platform/ids.ts";
import { deleteResults } from "../../../core/platform/results.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import type { DeletedThread } from "../../../core/tenants/records.ts";
import { Id, type Page, toPage } from "../../../shared/common.ts";
import { ApiError, notFound, parseOrRefuse } from "../../../shared/errors.ts";
import { type FileKind, FileName, type StoredFile } from "../../../shared/files.ts";
import { formatBytes } from "../../../shared/limits.ts";
import { FILE_LIMITS } from "../contract/limits.ts";
import { storedFiles } from "./postgres-schema.ts";

type Row = typeof storedFiles.$inferSelect;

const FOLDERS: Record<FileKind, string> = { upload: "uploads", export: "exports", output: "outputs" };

const keyOf = ({ kind, id }: Pick<Row, "kind" | "id">): string => `${FOLDERS[kind]}/${id}`;

/** Where a file's extracted text is cached. */
export const textKeyOf = (file: Pick<Row, "kind" | "id">): string => `${keyOf(file)}.text`;

const viewOf = ({ id, path, kind, size, created_at }: Row): StoredFile => ({
  id,
  name: path.slice(path.lastIndexOf("/") + 1),
  path,
  kind,
  size,
  created_at: created_at.toISOString(),
});

export interface NewFile {
  kind: FileKind;
  name: string;
  /** A folder within the kind's own, such as `scripts`. */
  folder?: string;
  bytes: Uint8Array | string;
}

/** A file never changes: saving a name again makes another. */
export async function saveFile(
  { db, files, actor, threadId }: Workspace,
  { kind, name, folder, bytes }: NewFile,
): Promise<StoredFile> {
  const path = [FOLDERS[kind], folder, parseOrRefuse(FileName, name)].filter(Boolean).join("/");
  const body = new Blob([bytes]);
  const [used] = await db.pg
    .select({ bytes: total(storedFiles.size) })
    .from(storedFiles)
    .where(db.own(storedFiles));
  if ((used?.bytes ?? 0) + body.size > FILE_LIMITS.tenantFileBytes) {
    throw new ApiError(
      "too_large",
      `The team's files would pass their limit of ${formatBytes(FILE_LIMITS.tenantFileBytes)}. Delete some.`,
    );
  }
  const row = {
    tenant_id: db.tenantId,
    id: newId(),
    user_id: actor.userId,
    thread_id: threadId ?? null,
    kind,
    path,
    size: body.size,
    created_at: new Date(),
  };
  await files.put(keyOf(row), body);
  await db.pg.insert(storedFiles).values(row);
  return viewOf(row);
}

/** A file that the actor may not read gives the same error as a missing one. */
export async function requireFile({ db, mayRead }: Workspace, id: string): Promise<StoredFile> {
  const valid = Id.safeParse(id).data;
  const [row] = valid
    ? await db.pg
        .select()
        .from(storedFiles)
        .where(db.own(storedFiles, eq(storedFiles.id, valid)))
    : [];
  if (!row || !(await mayRead({ id: row.id, ownerId: row.user_id, threadId: row.thread_id })))
    throw notFound(`File ${id}`);
  return viewOf(row);
}

export async function openFile({ files }: Workspace, file: StoredFile): Promise<R2ObjectBody> {
  const object = await files.get(keyOf(file));
  if (!object) throw notFound(`File ${file.id}`);
  return object;
}

export async function listFiles(
  { db, actor }: Workspace,
  query: { kind?: FileKind; cursor?: string; limit: number },
): Promise<Page<StoredFile>> {
  const { kind, cursor, limit } = query;
  const rows = await db.pg
    .select()
    .from(storedFiles)
    .where(
      db.own(
        storedFiles,
        eq(storedFiles.user_id, actor.userId),
        kind && eq(storedFiles.kind, kind),
        cursor ? lt(storedFiles.id, cursor) : undefined,
      ),
    )
    .orderBy(desc(storedFiles.id))
    .limit(limit + 1);
  return toPage(rows.map(viewOf), limit, ({ id }) => id);
}

/** A table's rows may also be behind a handle with the file's id. */
async function deleteContents(files: Workspace["files"], rows: Row[]): Promise<void> {
  await deleteResults(
    files,
    rows.map(({ id }) => id),
  );
  await files.delete(rows.flatMap((row) => [keyOf(row), textKeyOf(row)]));
}

export async function deleteFile({ db, files, actor }: Workspace, id: string): Promise<void> {
  const own = db.own(storedFiles, eq(storedFiles.id, id), eq(storedFiles.user_id, actor.userId));
  const [row] = await db.pg.delete(storedFiles).where(own).returning();
  if (!row) throw notFound(`File ${id}`);
  await deleteContents(files, [row]);
}

/** The files that a thread's runs made, and the uploads that its owner attached to it. */
export async function filesOfThread(
  { db }: Workspace,
  { id, owner, since, itemIds }: DeletedThread,
): Promise<string[]> {
  const isMade = and(eq(storedFiles.thread_id, id), gte(storedFiles.created_at, new Date(since)));
  const isAttached = and(eq(storedFiles.kind, "upload"), sql`${storedFiles.id} = ANY(${sql.param(itemIds)})`);
  const rows = await db.pg
    .select({ id: storedFiles.id })
    .from(storedFiles)
    .where(db.own(storedFiles, eq(storedFiles.user_id, owner.userId), or(isMade, isAttached)));
  return rows.map((row) => row.id);
}

/** Deletes files of any owner. The rows are deleted last, so that a retry finds the objects that are left. */
export async function purgeFiles({ db, files }: Workspace, ids: string[]): Promise<void> {
  const which = db.own(storedFiles, inArray(storedFiles.id, ids));
  const rows = await db.pg.select().from(storedFiles).where(which);
  if (rows.length === 0) return;
  await deleteContents(files, rows);
  await db.pg.delete(storedFiles).where(which);
}
