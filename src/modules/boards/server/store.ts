import { desc, eq, gt, lt, lte, ne, or, type SQL, sql } from "drizzle-orm";
import { difference, pick } from "es-toolkit";
import type { Actor } from "../../../core/platform/actor.ts";
import { isRefusedData } from "../../../core/platform/database.ts";
import { newId } from "../../../core/platform/ids.ts";
import { sampleEvent, type Workspace } from "../../../core/platform/workspace.ts";
import { Id, type Page, toPage } from "../../../shared/common.ts";
import { ApiError, notFound } from "../../../shared/errors.ts";
import { hasRole } from "../../../shared/tenants.ts";
import type { Board, BoardSummary } from "../contract/boards.ts";
import { BOARD_LIMITS } from "../contract/limits.ts";
import { changedParts } from "./changes.ts";
import { stacksOf } from "./history.ts";
import { boards, links, revisions, threadBoards } from "./postgres-schema.ts";
import { currentRevision } from "./upgrade.ts";

type BoardRow = typeof boards.$inferSelect;
type RevisionRow = typeof revisions.$inferSelect;

export interface OpenBoard {
  row: BoardRow;
  head: RevisionRow;
}

export type Content = Pick<RevisionRow, "yaml" | "document"> & Partial<Pick<RevisionRow, "pushed">>;

const mayEdit = ({ userId, role }: Actor, { user_id, sharing }: BoardRow): boolean =>
  hasRole(role, "member") && (user_id === userId || sharing === "edit");

const visibleTo = ({ userId }: Actor): SQL | undefined =>
  or(eq(boards.user_id, userId), ne(boards.sharing, "private"));

function summaryOf(actor: Actor, row: BoardRow): BoardSummary {
  const { tenant_id, sample, updated_at, ...shown } = row;
  return { ...shown, can_edit: mayEdit(actor, row), updated_at: updated_at.toISOString() };
}

export async function boardView(workspace: Workspace, { row, head }: OpenBoard): Promise<Board> {
  const { db, actor } = workspace;
  const { revision, user_id, undoes, redoes } = revisions;
  const steps = await db.pg
    .select({ revision, user_id, undoes, redoes })
    .from(revisions)
    .where(db.own(revisions, eq(revisions.board_id, row.id), lte(revision, head.revision)))
    .orderBy(desc(revision));
  const { undo, redo } = stacksOf(steps, actor.userId);
  return {
    ...summaryOf(actor, row),
    yaml: head.yaml,
    board: head.document,
    can_undo: undo.length > 0,
    can_redo: redo.length > 0,
  };
}

export async function listBoards(
  { db, actor }: Workspace,
  query: { cursor?: string; limit: number },
): Promise<Page<BoardSummary>> {
  const older = query.cursor ? lt(boards.id, query.cursor) : undefined;
  const rows = await db.pg
    .select()
    .from(boards)
    .where(db.own(boards, visibleTo(actor), older))
    .orderBy(desc(boards.id))
    .limit(query.limit + 1);
  return toPage(
    rows.map((row) => summaryOf(actor, row)),
    query.limit,
    ({ id }) => id,
  );
}

/** The newest revision is read at every refresh, so it is upgraded only once. */
async function storedAsCurrent(workspace: Workspace, head: RevisionRow): Promise<RevisionRow> {
  if (!head.outdated) return head;
  const { db } = workspace;
  const current = await currentRevision(head, workspace);
  await db.pg
    .update(revisions)
    .set(pick(current, ["yaml", "document", "outdated"]))
    .where(db.own(revisions, eq(revisions.board_id, head.board_id), eq(revisions.revision, head.revision)));
  return current;
}

/** Loads a board and checks access. Another user's private board gives 404. */
export async function openBoard(
  workspace: Workspace,
  id: string,
  need: "read" | "edit" | "own",
): Promise<OpenBoard> {
  const { db, actor } = workspace;
  const isHead = db.own(
    revisions,
    eq(revisions.board_id, boards.id),
    eq(revisions.revision, boards.revision),
  );
  const [found] = Id.safeParse(id).success
    ? await db.pg
        .select({ row: boards, head: revisions })
        .from(boards)
        .innerJoin(revisions, isHead)
        .where(db.own(boards, eq(boards.id, id), visibleTo(actor)))
    : [];
  if (!found) throw notFound(`Board ${id}`);
  if (need === "edit" && !mayEdit(actor, found.row))
    throw new ApiError("forbidden", "This board is shared for viewing only. Duplicate it to make changes.", {
      reason: "read_only",
    });
  if (need === "own" && found.row.user_id !== actor.userId && !hasRole(actor.role, "admin")) {
    throw new ApiError("forbidden", "Only the board's owner or an admin can do this.", {
      reason: "needs_role",
    });
  }
  return { row: found.row, head: await storedAsCurrent(workspace, found.head) };
}

function rowsFor({ db, actor }: Workspace, id: string, revision: number, { yaml, document }: Content) {
  const at = new Date();
  return {
    latest: { revision, title: document.meta.title, widgets: document.nodes.length, updated_at: at },
    head: {
      tenant_id: db.tenantId,
      board_id: id,
      revision,
      yaml,
      document,
      user_id: actor.userId,
      outdated: false,
      created_at: at,
    },
  };
}

export async function insertBoard(
  workspace: Workspace,
  content: Content,
  fields: Partial<BoardRow> = {},
): Promise<OpenBoard> {
  const { db, actor } = workspace;
  if ((await db.pg.$count(boards, db.own(boards))) >= BOARD_LIMITS.boards)
    throw new ApiError("conflict", `A team may have ${BOARD_LIMITS.boards} boards at most. Delete some.`, {
      reason: "limit_reached",
    });
  const id = newId();
  const { latest, head: first } = rowsFor(workspace, id, 1, content);
  const row: BoardRow = {
    tenant_id: db.tenantId,
    id,
    user_id: actor.userId,
    sharing: "private",
    sample: null,
    ...latest,
    ...fields,
  };
  const head = { ...first, changed: [], pushed: [], undoes: null, redoes: null, run_id: null };
  const inserts = [db.pg.insert(boards).values(row), db.pg.insert(revisions).values(head)] as const;
  // Only the sample board's creation is audited. For other boards, the revisions are the history.
  if (row.sample) await workspace.commit(sampleEvent("loaded", { boards: [row.title] }), ...inserts);
  else await db.pg.batch(inserts);
  return { row, head };
}

/** Stores the next revision. Returns `undefined` if a concurrent edit stored it first. */
export async function addRevision(
  workspace: Workspace,
  before: OpenBoard,
  content: Content,
  more: Partial<Pick<RevisionRow, "undoes" | "redoes" | "run_id">>,
): Promise<OpenBoard | undefined> {
  const { db } = workspace;
  const { id, revision } = before.row;
  const { latest, head: next } = rowsFor(workspace, id, revision + 1, content);
  const head = {
    ...next,
    changed: changedParts(before.head.document, content.document),
    pushed: content.pushed ?? [],
    undoes: null,
    redoes: null,
    run_id: null,
    ...more,
  };
  const idsIn = ({ nodes }: Content["document"]): string[] => nodes.map((widget) => widget.id);
  const removed = difference(idsIn(before.head.document), idsIn(content.document));
  const takeFromLinks = db.pg
    .update(links)
    .set({ removed: sql`${links.removed} || ${JSON.stringify(removed)}::jsonb` })
    .where(db.own(links, eq(links.board_id, id)));
  try {
    await db.pg.batch([
      db.pg.insert(revisions).values(head),
      ...(removed.length > 0 ? [takeFromLinks] : []),
      db.pg
        .update(boards)
        .set(latest)
        .where(db.own(boards, eq(boards.id, id))),
      db.pg
        .delete(revisions)
        .where(
          db.own(
            revisions,
            eq(revisions.board_id, id),
            lte(revisions.revision, head.revision - BOARD_LIMITS.boardRevisions),
          ),
        ),
    ]);
  } catch (error) {
    if (isRefusedData(error)) return undefined;
    throw error;
  }
  return { row: { ...before.row, ...latest }, head };
}

export async function findRevision(
  workspace: Workspace,
  id: string,
  revision: number,
): Promise<RevisionRow | undefined> {
  const { db } = workspace;
  const [row] = await db.pg
    .select()
    .from(revisions)
    .where(db.own(revisions, eq(revisions.board_id, id), eq(revisions.revision, revision)));
  return row && currentRevision(row, workspace);
}

/** The revisions after `since`, newest first, without their content. */
export function revisionsAfter({ db }: Workspace, id: string, since: number) {
  const { revision, user_id, run_id, changed, pushed, undoes, redoes, created_at } = revisions;
  return db.pg
    .select({ revision, user_id, run_id, changed, pushed, undoes, redoes, created_at })
    .from(revisions)
    .where(db.own(revisions, eq(revisions.board_id, id), gt(revision, since)))
    .orderBy(desc(revision));
}

export async function setSharing(
  { db, commit }: Workspace,
  id: string,
  sharing: BoardSummary["sharing"],
): Promise<void> {
  await commit(
    { type: "board_changed", payload: { board_id: id, action: "shared", sharing } },
    db.pg
      .update(boards)
      .set({ sharing })
      .where(db.own(boards, eq(boards.id, id))),
  );
}

export async function deleteBoard({ db, commit }: Workspace, id: string): Promise<void> {
  await commit(
    { type: "board_changed", payload: { board_id: id, action: "deleted" } },
    db.pg.delete(boards).where(db.own(boards, eq(boards.id, id))),
  );
}

export async function boardIdOfThread(
  { db, actor }: Workspace,
  threadId: string,
): Promise<string | undefined> {
  const [row] = await db.pg
    .select()
    .from(threadBoards)
    .where(
      db.own(threadBoards, eq(threadBoards.thread_id, threadId), eq(threadBoards.user_id, actor.userId)),
    );
  return row?.board_id;
}

/** Attaches a board to a thread, and returns the thread's board. An existing one is kept unless `replaces` is set. */
export async function attachBoard(
  { db, actor }: Workspace,
  thread_id: string,
  board_id: string,
  replaces: boolean,
): Promise<string> {
  const [row] = await db.pg
    .insert(threadBoards)
    .values({ tenant_id: db.tenantId, thread_id, user_id: actor.userId, board_id })
    .onConflictDoUpdate({
      target: [threadBoards.tenant_id, threadBoards.thread_id, threadBoards.user_id],
      set: replaces ? { board_id } : { thread_id },
    })
    .returning();
  return row?.board_id ?? board_id;
}
