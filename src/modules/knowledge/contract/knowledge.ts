import { z } from "zod";
import { Label, Timestamp } from "../../../shared/common.ts";
import { KNOWLEDGE_LIMITS } from "./limits.ts";

export const Tag = z
  .string()
  .transform((tag) => tag.normalize("NFKC").trim().replace(/^#/, "").toLowerCase())
  .pipe(Label.max(50));

export const Tags = z
  .array(Tag)
  .max(20)
  .transform((tags) => [...new Set(tags)]);

export const EntryKind = z.enum(["note", "document"]);

export const EntrySummary = z
  .object({
    id: z.string(),
    kind: EntryKind,
    title: z.string(),
    source: z.string().nullable().describe("The file that a document came from"),
    tags: z.array(z.string()),
    chars: z.number(),
    revision: z.number(),
    user_id: z.string().describe("Who last changed it, or whose agent did"),
    by_assistant: z.boolean().describe("A model wrote its text, and a person approved it"),
    updated_at: Timestamp,
  })
  .meta({ id: "KnowledgeSummary" });
export type EntrySummary = z.infer<typeof EntrySummary>;

export const Entry = EntrySummary.extend({ text: z.string() }).meta({ id: "KnowledgeEntry" });
export type Entry = z.infer<typeof Entry>;

export const NewNote = z.object({
  title: Label,
  text: z.string().trim().min(1).max(KNOWLEDGE_LIMITS.noteChars),
  tags: Tags.default([]),
});

export const EntryChanges = z.strictObject({
  title: Label.optional(),
  text: z.string().trim().min(1).optional(),
  tags: Tags.optional(),
  revision: z
    .number()
    .int()
    .optional()
    .describe("The revision that was edited. A later one makes this a conflict"),
});
export type EntryChanges = z.infer<typeof EntryChanges>;

export const DocumentImport = z.object({
  filename: Label.describe("It may have folders, to tell files of one name apart"),
  title: Label.optional(),
  tags: z
    .string()
    .transform((tags) => tags.split(/[,，]/).filter((tag) => tag.trim()))
    .pipe(Tags)
    .optional()
    .describe("With commas between"),
  encoding: z.string().max(40).optional(),
  replace: z.stringbool().default(false).describe("Replace a different document that has this filename"),
});

export const ImportedDocument = EntrySummary.extend({
  note: z.string().optional().describe("What could not be read, or was hidden"),
});
export type ImportedDocument = z.infer<typeof ImportedDocument>;

export const Passage = z
  .object({
    id: z.string().describe("The entry's"),
    kind: EntryKind,
    title: z.string(),
    source: z.string().nullable(),
    by_assistant: z.boolean(),
    page: z.number().nullable(),
    offset: z.number().describe("Where the passage starts in the entry's text"),
    text: z.string(),
    score: z.number(),
  })
  .meta({ id: "Passage" });
export type Passage = z.infer<typeof Passage>;

export const MemoryGraph = z
  .object({
    nodes: z.array(
      z.object({
        id: z.string().describe("`tag:NAME` for a tag"),
        kind: z.enum(["note", "document", "tag"]),
        title: z.string(),
      }),
    ),
    edges: z.array(z.object({ source: z.string(), target: z.string() })),
  })
  .meta({ id: "MemoryGraph" });
export type MemoryGraph = z.infer<typeof MemoryGraph>;
