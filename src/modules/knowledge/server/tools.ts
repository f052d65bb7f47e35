import { z } from "zod";
import { Offset } from "../../../core/engine/text-pages.ts";
import { defineTool, type Tool } from "../../../core/engine/tool.ts";
import { partOf, UNTRUSTED } from "../../../core/engine/untrusted.ts";
import { requireFile, textOfFile } from "../../files/server/index.ts";
import { NewNote, Tags } from "../contract/knowledge.ts";
import { importDocument } from "./import.ts";
import { searchKnowledge } from "./search.ts";
import { addEntry, changeEntry, deleteEntry, listEntries, requireEntry } from "./store.ts";

const PASSAGES_SHOWN = 5;
const ENTRIES_LISTED = 100;

const id = z.string().max(100);

const search = defineTool({
  name: "search_knowledge",
  description: "Search the team's documents and notes by keywords. Cite the title and page.",
  schema: z.object({ query: z.string().trim().min(1).max(500) }),
  effect: "read",
  access: "viewer",
  run: async ({ query }, context) => ({
    ...UNTRUSTED,
    passages: await searchKnowledge(context, query, PASSAGES_SHOWN),
  }),
});

const read = defineTool({
  name: "read_document",
  description: "Read one of the team's documents or notes. With no id, list them.",
  schema: z.object({ id: id.optional(), offset: Offset }),
  effect: "read",
  access: "viewer",
  async run({ id, offset }, context) {
    if (id) {
      const { title, source, text, by_assistant } = await requireEntry(context, id);
      return { id, source, by_assistant, ...partOf({ title, text }, offset) };
    }
    const { items, next } = await listEntries(context, { limit: ENTRIES_LISTED });
    const rows = items.map((entry) => [entry.id, entry.kind, entry.title, entry.tags.join(", ")]);
    return {
      columns: ["id", "kind", "title", "tags"],
      rows,
      row_count: rows.length,
      complete: next === null,
      ...(next !== null && { cut: true }),
    };
  },
});

const saveNote = defineTool({
  name: "save_note",
  description: "Remember something, for the whole team to read. Keep out secrets and what is private.",
  schema: NewNote.extend({ id: id.optional().describe("A note to replace") }),
  effect: "teach",
  async approvalReason({ id, title, text }, context) {
    if (id) return `Replace the text of "${(await requireEntry(context, id)).title}" with:\n\n${text}`;
    return context.isDirect
      ? undefined
      : `Save the note "${title}" for the whole team and its agents:\n\n${text}`;
  },
  async run({ id, ...fields }, context) {
    const note = { ...fields, by_assistant: !context.isDirect };
    const saved = id
      ? changeEntry(context, await requireEntry(context, id), note)
      : addEntry(context, { ...note, kind: "note", source: null });
    return { id: (await saved).id, title: note.title };
  },
});

const importFile = defineTool({
  name: "import_document",
  description: "Add an uploaded file to the documents that the whole team can search.",
  schema: z.object({ file_id: id, tags: Tags.optional() }),
  effect: "teach",
  approvalReason: async ({ file_id }, context) =>
    `Let the whole team read ${(await requireFile(context, file_id)).name}.`,
  async run({ file_id, tags }, context) {
    const file = await requireFile(context, file_id);
    return importDocument(context, await textOfFile(context, file), {
      filename: file.name,
      tags,
      replace: false,
    });
  },
});

const forget = defineTool({
  name: "delete_knowledge",
  description: "Delete a note or a document, for good.",
  schema: z.object({ id }),
  effect: "write",
  approvalReason: async ({ id }, context) =>
    `Delete "${(await requireEntry(context, id)).title}". This cannot be undone.`,
  run: async ({ id }, context) => ({
    deleted: (await deleteEntry(context, (await requireEntry(context, id)).id)).title,
  }),
});

export const tools: Tool[] = [search, read, saveNote, importFile, forget];
