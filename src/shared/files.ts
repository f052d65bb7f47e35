import { z } from "zod";
import { Label, Timestamp } from "./common.ts";

/** A name as a person's computer has it. Any folders in front are left off. */
export const FileName = z
  .string()
  .transform((path) => path.split(/[/\\]/).at(-1) ?? "")
  .pipe(Label.refine((name) => !/^\.+$/.test(name), "Expected a file's name"));

export const FileKind = z.enum(["upload", "export", "output"]);
export type FileKind = z.infer<typeof FileKind>;

export const StoredFile = z
  .object({
    id: z.string(),
    name: z.string(),
    path: z.string().describe("Where a client should save it, such as `exports/scripts/backup.sh`"),
    kind: FileKind.describe("`output` was written by code in the sandbox"),
    size: z.number(),
    created_at: Timestamp,
  })
  .meta({ id: "File" });
export type StoredFile = z.infer<typeof StoredFile>;

export const FileText = z
  .object({
    text: z.string(),
    title: z.string().optional(),
    pages: z.number().optional(),
    note: z.string().optional().describe("What could not be read, such as pages that are scans"),
    secrets_hidden: z.number().describe("How many secrets became `[redacted]`").optional(),
  })
  .meta({ id: "FileText" });
export type FileText = z.infer<typeof FileText>;

/** Ends each page of a document's text, as `pdftotext` does. */
export const PAGE_BREAK = "\f";

/** What operating systems and editors leave in a folder. */
export const isJunk = (path: string): boolean =>
  /(^|\/)(__MACOSX\/|\.[^./]|Thumbs\.db$|desktop\.ini$)|[/~]$/i.test(path);
