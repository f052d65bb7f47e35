import { implement } from "../../../core/http/route.ts";
import { readBytes } from "../../../core/platform/bytes.ts";
import { onePage } from "../../../shared/common.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { mediaTypeOf, readDocument } from "../../files/server/index.ts";
import { KNOWLEDGE_ROUTES } from "../contract/routes.ts";
import { importDocument } from "./import.ts";
import { searchKnowledge } from "./search.ts";
import { addEntry, changeEntry, deleteEntry, listEntries, memoryGraph, requireEntry } from "./store.ts";

export const knowledgeRoutes = implement(KNOWLEDGE_ROUTES, {
  listKnowledge: (c) => listEntries(c.workspace, c.query),

  searchKnowledge: async (c) => onePage(await searchKnowledge(c.workspace, c.query.q, c.query.limit)),

  getKnowledgeGraph: (c) => memoryGraph(c.workspace),

  createNote: (c) => addEntry(c.workspace, { ...c.body, kind: "note", source: null, by_assistant: false }),

  importDocument: async (c) => {
    const { filename, encoding } = c.query;
    const file = new Blob([await readBytes(c.request, LIMITS.fileBytes)]);
    const read = await readDocument(c.workspace, async () => ({
      bytes: file.stream(),
      mediaType: mediaTypeOf(filename),
      charset: encoding,
    }));
    return importDocument(c.workspace, read, c.query);
  },

  getKnowledgeEntry: (c) => requireEntry(c.workspace, c.params.entry_id),

  updateKnowledgeEntry: async (c) =>
    changeEntry(c.workspace, await requireEntry(c.workspace, c.params.entry_id), c.body),

  deleteKnowledgeEntry: async (c) => {
    await deleteEntry(c.workspace, c.params.entry_id);
  },
});
