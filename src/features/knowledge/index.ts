import { z } from "zod";
import { route } from "../../core/http/route.ts";
import type { Feature } from "../../core/module.ts";
import { readBytes } from "../../core/platform/bytes.ts";
import { Id, limit, onePage, pageOf } from "../../shared/common.ts";
import {
  DocumentImport,
  Entry,
  EntryChanges,
  EntryKind,
  EntrySummary,
  ImportedDocument,
  MemoryGraph,
  NewNote,
  Passage,
  Tag,
} from "../../shared/knowledge.ts";
import { LIMITS } from "../../shared/limits.ts";
import { mediaTypeOf, readDocument } from "../files/index.ts";
import { importDocument } from "./import.ts";
import { entries, passages } from "./postgres-schema.ts";
import { searchKnowledge } from "./search.ts";
import { addEntry, changeEntry, deleteEntry, listEntries, memoryGraph, requireEntry } from "./store.ts";
import { tools } from "./tools.ts";

const reads = { method: "get", access: "viewer" } as const;
const one = { path: "/knowledge/{entry_id}", params: z.object({ entry_id: Id }) };

const routes = [
  route(
    {
      ...reads,
      path: "/knowledge",
      summary: "List the notes and documents, newest first",
      query: z.object({
        kind: EntryKind.optional(),
        tag: Tag.optional(),
        limit: limit(100),
        cursor: Id.optional(),
      }),
      reply: pageOf(EntrySummary),
    },
    (c) => listEntries(c.workspace, c.query),
  ),
  route(
    {
      ...reads,
      path: "/knowledge/search",
      summary: "Find the best passages",
      query: z.object({ q: z.string().max(500).default(""), limit: limit(10) }),
      reply: pageOf(Passage),
    },
    async (c) => onePage(await searchKnowledge(c.workspace, c.query.q, c.query.limit)),
  ),
  route(
    {
      ...reads,
      path: "/knowledge/graph",
      summary: "The notes, documents and tags as a graph",
      reply: MemoryGraph,
    },
    (c) => memoryGraph(c.workspace),
  ),
  route(
    {
      method: "post",
      path: "/knowledge/notes",
      summary: "Add a note",
      access: "member",
      body: NewNote,
      reply: EntrySummary,
    },
    (c) => addEntry(c.workspace, { ...c.body, kind: "note", source: null, by_assistant: false }),
  ),
  route(
    {
      method: "post",
      path: "/knowledge/documents",
      summary: "Import a document",
      access: "member",
      query: DocumentImport,
      takesFile: true,
      reply: ImportedDocument,
    },
    async (c) => {
      const { filename, encoding } = c.query;
      const file = new Blob([await readBytes(c.request, LIMITS.fileBytes)]);
      const read = await readDocument(c.workspace, async () => ({
        bytes: file.stream(),
        mediaType: mediaTypeOf(filename),
        charset: encoding,
      }));
      return importDocument(c.workspace, read, c.query);
    },
  ),
  route({ ...one, ...reads, summary: "Get a note or a document", reply: Entry }, (c) =>
    requireEntry(c.workspace, c.params.entry_id),
  ),
  route(
    {
      ...one,
      method: "patch",
      summary: "Correct a note or a document",
      access: "member",
      body: EntryChanges,
      reply: EntrySummary,
    },
    async (c) => changeEntry(c.workspace, await requireEntry(c.workspace, c.params.entry_id), c.body),
  ),
  route({ ...one, method: "delete", summary: "Delete a note or a document", access: "member" }, async (c) => {
    await deleteEntry(c.workspace, c.params.entry_id);
  }),
];

export const knowledge: Feature = {
  name: "Knowledge",
  routes,
  tools,
  tables: [
    { table: passages, key: [passages.entry_id, passages.start], hidden: ["terms"] },
    { table: entries, key: [entries.id] },
  ],
};
