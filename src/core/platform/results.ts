import { chunk } from "es-toolkit";
import { ApiError, notFound } from "../../shared/errors.ts";
import type { Cell, ResultPage, RowLines, Rows } from "../../shared/tables.ts";
import { byteLength } from "../../shared/text.ts";

import type { Item, TenantFiles } from "./files.ts";
import { idBefore, newId } from "./ids.ts";
import { mayBeWhole, unpackWhole } from "./whole-results.ts";

const PAGE_CHARS = 1_000_000;
const BLOCK_ROWS = 1000;
const FOLDER = "results/";

/** Rows kept behind a handle, so that they move between tools without passing through a model. */
export interface Results {
  /** `id` is that of the file that the rows were read from, so that one id serves for both. */
  save(rows: RowLines, id?: string): Promise<string>;
  read(id: string, offset: number, limit: number): Promise<ResultPage>;
  /** For a handle that someone who could read it has put on a board. */
  readAnyones: Results["read"];
  /** Gives a result that was saved whole as the pieces of its JSON, from which a client can show all of it. */
  readAsStored: Results["read"];
  open(id: string): Promise<OpenResult>;
}

type Header = Omit<RowLines, "lines">;

export interface OpenResult extends Header {
  /** Every row, as a line of JSON each. */
  lines(): Promise<ReadableStream<Uint8Array>>;
  /** Up to `limit` rows, and fewer when they are very wide. */
  rows(offset: number, limit: number, maxChars?: number): Promise<Cell[][]>;
  bytes: number;
}

/** Rows that are already in memory, opened as a handle's are. */
const heldResult = ({ lines, ...header }: RowLines): OpenResult => ({
  ...header,
  lines: async () => new Blob([lines]).stream(),
  rows: async (...page) => parseRows(lines, ...page),
  bytes: byteLength(lines),
});

export function completeness(header: Header): Pick<ResultPage, "complete" | "cut"> {
  const cut = header.partial || header.storedRows < header.rowCount;
  return { complete: !cut && !header.unproven, ...(cut && { cut }) };
}

/** Parses up to `limit` rows, and fewer when they are very wide. */
export function parseRows(lines: string, offset: number, limit: number, maxChars = PAGE_CHARS): Cell[][] {
  const rows: Cell[][] = [];
  let chars = 0;
  for (const line of lines.split("\n", offset + limit).slice(offset)) {
    if (line === "" || chars > maxChars) break;
    chars += line.length;
    rows.push(JSON.parse(line));
  }
  return rows;
}

/** All of the stored rows, parsed. */
export function rowsIn(stored: RowLines): Rows {
  const { complete, cut } = completeness(stored);
  const rows = JSON.parse(`[${stored.lines.replaceAll("\n", ",")}]`);
  return { columns: stored.columns, rows, complete, ...(!complete && !cut && { unproven: true }) };
}

/** Who made a result, and in which thread. */
export interface Maker {
  userId: string;
  threadId?: string;
}

/** The byte at which each block of rows starts, counted from the first row. */
function blockStarts(lines: string): number[] {
  const starts: number[] = [];
  let at = 0;
  for (const block of chunk(lines.split("\n"), BLOCK_ROWS)) {
    starts.push(at);
    at += byteLength(block.join("\n")) + 1;
  }
  return starts;
}

interface Located {
  size: number;
  starts: number[];
  between(from?: number, to?: number): Promise<Pick<Blob, "text"> & { body: ReadableStream }>;
}

const headerOf = async ({ starts, between }: Located): Promise<Header> =>
  JSON.parse(await (await between(0, starts[0])).text());

async function rowsOf(
  { starts, between }: Located,
  offset: number,
  limit: number,
  maxChars?: number,
): Promise<Cell[][]> {
  const [first, last] = [Math.floor(offset / BLOCK_ROWS), Math.ceil((offset + limit) / BLOCK_ROWS)];
  return parseRows(
    await (await between(starts[first], starts[last])).text(),
    offset % BLOCK_ROWS,
    limit,
    maxChars,
  );
}

function pageOf(header: Header, items: Cell[][], offset: number): ResultPage {
  const end = offset + items.length;
  const next = end < header.storedRows ? String(end) : null;
  return { columns: header.columns, items, row_count: header.rowCount, ...completeness(header), next };
}

async function storedPage(located: Located, offset: number, limit: number): Promise<ResultPage> {
  const [header, items] = await Promise.all([headerOf(located), rowsOf(located, offset, limit)]);
  return pageOf(header, items, offset);
}

async function openLocated(located: Located): Promise<OpenResult> {
  const stored: OpenResult = {
    ...(await headerOf(located)),
    lines: async () => (await located.between(located.starts[0])).body,
    rows: (...page) => rowsOf(located, ...page),
    bytes: located.size,
  };
  const whole = await unpackWhole(stored);
  return whole ? heldResult(whole) : stored;
}

async function readLocated(located: Located, offset: number, limit: number): Promise<ResultPage> {
  const page = await storedPage(located, offset, limit);
  if (!mayBeWhole(page.columns)) return page;
  const result = await openLocated(located);
  return pageOf(result, await result.rows(offset, limit), offset);
}

/**
 * A result is one object: a line of JSON that describes it, then a line for each row. Its metadata says
 * where the blocks of rows start, so that reading a page does not mean reading the whole.
 */
export function userResults(
  files: TenantFiles,
  maker: Maker,
  mayRead: (item: Item) => Promise<boolean>,
): Results {
  async function locate(id: string, isAnyones = false): Promise<Located> {
    const path = FOLDER + id;
    const object = await files.head(path);
    const { userId = "", threadId = "", starts = "" } = object?.customMetadata ?? {};
    if (!object || !(isAnyones || (await mayRead({ id, ownerId: userId, threadId }))))
      throw notFound(`Result ${id}`);
    const between: Located["between"] = async (from = object.size, to = object.size) =>
      (to > from && (await files.get(path, { offset: from, length: to - from }))) || {
        body: new Blob([]).stream(),
        text: async () => "",
      };
    return { size: object.size, starts: starts.split(",").map(Number), between };
  }

  return {
    async save({ lines, ...header }, id = newId()) {
      const firstLine = `${JSON.stringify(header)}\n`;
      const starts = blockStarts(lines).map((start) => start + byteLength(firstLine));
      await files.put(FOLDER + id, firstLine + lines, {
        userId: maker.userId,
        threadId: maker.threadId ?? "",
        starts: starts.join(),
      });
      return id;
    },

    open: async (id) => openLocated(await locate(id)),
    read: async (id, ...page) => readLocated(await locate(id), ...page),
    readAnyones: async (id, ...page) => readLocated(await locate(id, true), ...page),
    readAsStored: async (id, ...page) => storedPage(await locate(id), ...page),
  };
}

/** The handles that a user has made in a thread since some time, a page at a time. */
export async function* resultsMadeBy(
  files: TenantFiles,
  maker: Required<Maker>,
  since: string,
): AsyncGenerator<string[]> {
  for await (const paths of files.find(FOLDER, FOLDER + idBefore(since), { ...maker }))
    yield paths.map((path) => path.slice(FOLDER.length));
}

export const deleteResults = (files: TenantFiles, ids: string[]): Promise<void> =>
  files.delete(ids.map((id) => FOLDER + id));

export const UNPROVEN = "is not proven to be complete: its source may have more rows.";

/** For a use in which a part of the rows would give a wrong answer. `what` names the result. */
export function requireUncut(what: string, { cut }: Pick<ResultPage, "cut">): void {
  if (cut)
    throw new ApiError(
      "invalid_request",
      `${what} is cut: its source has rows that it does not hold, so the answer would be wrong. Fetch every page, as with page_size: -1, or filter until all rows fit.`,
    );
}
