import { z } from "zod";
import { Id, limit, pageOf } from "../../../shared/common.ts";
import { defineRoutes } from "../../../shared/route.ts";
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
} from "./knowledge.ts";

export const KNOWLEDGE_ROUTES = defineRoutes("Knowledge", {
  listKnowledge: {
    method: "GET",
    path: "/knowledge",
    summary: "List the notes and documents, newest first",
    access: "viewer",
    query: z.object({
      kind: EntryKind.optional(),
      tag: Tag.optional(),
      limit: limit(100),
      cursor: Id.optional(),
    }),
    reply: pageOf(EntrySummary),
  },
  searchKnowledge: {
    method: "GET",
    path: "/knowledge/search",
    summary: "Find the best passages",
    access: "viewer",
    query: z.object({ q: z.string().max(500).default(""), limit: limit(10) }),
    reply: pageOf(Passage),
  },
  getKnowledgeGraph: {
    method: "GET",
    path: "/knowledge/graph",
    summary: "The notes, documents and tags as a graph",
    access: "viewer",
    reply: MemoryGraph,
  },
  createNote: {
    method: "POST",
    path: "/knowledge/notes",
    summary: "Add a note",
    access: "member",
    body: NewNote,
    reply: EntrySummary,
  },
  importDocument: {
    method: "POST",
    path: "/knowledge/documents",
    summary: "Import a document",
    access: "member",
    query: DocumentImport,
    takesFile: true,
    reply: ImportedDocument,
  },
  getKnowledgeEntry: {
    method: "GET",
    path: "/knowledge/{entry_id}",
    summary: "Get a note or a document",
    access: "viewer",
    params: z.object({ entry_id: Id }),
    reply: Entry,
  },
  updateKnowledgeEntry: {
    method: "PATCH",
    path: "/knowledge/{entry_id}",
    summary: "Correct a note or a document",
    access: "member",
    params: z.object({ entry_id: Id }),
    body: EntryChanges,
    reply: EntrySummary,
  },
  deleteKnowledgeEntry: {
    method: "DELETE",
    path: "/knowledge/{entry_id}",
    summary: "Delete a note or a document",
    access: "member",
    params: z.object({ entry_id: Id }),
  },
});

declare module "../../../shared/route.ts" {
  interface RouteGroups {
    knowledge: typeof KNOWLEDGE_ROUTES;
  }
}
