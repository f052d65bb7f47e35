import { z } from "zod";
import { Label, Timestamp } from "../../../shared/common.ts";
import { normalCommand } from "./device-commands.ts";
import { NETWORK_LIMITS } from "./limits.ts";

const Text = z.string().nullable();

/** A `List` value is an array: of objects if its pattern has named groups, else of strings. */
const ParsedValue = z.union([Text, z.array(z.union([Text, z.record(z.string(), Text)]))]);
export type ParsedValue = z.infer<typeof ParsedValue>;

/** One record of a template, by value name in lower case. */
export type ParsedRow = Record<string, ParsedValue>;

/** The kinds of output for which every platform's built-in templates give the same values, listed in docs/parsers.md. */
const StandardKind = z.enum(["version", "interfaces", "neighbors", "bgp"]);
export type StandardKind = z.infer<typeof StandardKind>;

export interface StandardRows {
  kind: StandardKind;
  rows: ParsedRow[];
}

export interface CommandOutput {
  platform: string;
  /** As typed, or as a file is named: `sh ip bgp sum`, `show_ip_int_br`. */
  command: string;
  text: string;
  /** For an imported index that has templates for particular hosts. */
  hostname?: string;
}

/** `command` is spelt in full if a parser knows it, and else in lower case with single spaces. */
export type ParseOutcome =
  | {
      status: "parsed";
      command: string;
      parser: string;
      /** From the tenant's own parser if there is one, else from the built-in. */
      rows: ParsedRow[];
      /** Always from the built-in, so that its value names can be relied on. */
      standard?: StandardRows;
      /** Why the tenant's own parser failed, if the built-in was used instead. */
      warning?: string;
      /** What the output holds that the rows or the standard rows lack. */
      loss?: string;
    }
  | { status: "no_parser"; command: string }
  | { status: "failed"; command: string; reason: string };

const TemplateText = z.string().min(1).max(NETWORK_LIMITS.templateChars);

const Platform = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[\w.-]{1,60}$/, "Expected a name such as cisco_ios");

const Command = Label.transform(normalCommand).pipe(Label);

export const NewParser = z.object({
  platform: Platform,
  command: Command.describe("In full. Its abbreviations then match too"),
  template: TemplateText,
});
export type NewParser = z.infer<typeof NewParser>;

/** In order of precedence. */
export const ParserOrigin = z.enum(["saved", "imported", "builtin"]);
export type ParserOrigin = z.infer<typeof ParserOrigin>;

export const ParserSummary = z
  .object({
    id: z.string().describe("`origin:name`"),
    origin: ParserOrigin,
    name: z.string(),
    platform: z.string().describe("If imported, a pattern from the index, as are `command` and `hostname`"),
    command: z.string(),
    hostname: z.string(),
    kind: StandardKind.optional().describe("The standard rows that a built-in gives"),
    updated_at: Timestamp.nullable(),
  })
  .meta({ id: "ParserSummary" });
export type ParserSummary = z.infer<typeof ParserSummary>;

export const Parser = ParserSummary.extend({
  templates: z
    .array(z.object({ name: z.string(), text: z.string() }))
    .describe("Several are joined on their `Key` values"),
}).meta({ id: "Parser" });
export type Parser = z.infer<typeof Parser>;

export type ParserDraft = Pick<Parser, "name" | "platform" | "command" | "hostname" | "templates">;

export const parserName = (words: string): string => words.replace(/[^\p{L}\p{N}_.-]+/gu, "_");

export const TemplateTest = z.object({
  template: TemplateText,
  text: z.string(),
  explain: z.boolean().default(false).describe("Also give the lines that no rule matched"),
});

export const TestResult = z.object({
  rows: z.array(z.record(z.string(), ParsedValue)).describe("By value name, in lower case"),
  unmatched: z
    .array(z.object({ line: z.number(), text: z.string() }))
    .optional()
    .describe("The first 50"),
  unmatched_count: z.number().optional(),
  mixed_at: z.string().optional().describe("A line at which one record was written over another"),
});

export interface Trial extends Required<Omit<z.infer<typeof TestResult>, "mixed_at">> {
  mixed_at?: string;
}

export const describeMixing = (line: string): string =>
  `Two records run together at "${line}", since no rule matches the line that starts the second.`;

export const ParserImport = z.object({
  imported: z.number(),
  refused: z.array(
    z.object({ line: z.number().describe("Of the index"), template: z.string(), reason: z.string() }),
  ),
});
export type ParserImport = z.infer<typeof ParserImport>;

export interface TemplateFolder extends Pick<ParserImport, "refused"> {
  parsers: ParserDraft[];
}

export interface Refusal {
  error: string;
}

/** Rows as a table of text, with each list as JSON. */
export function tabulate(rows: ParsedRow[]): { columns: string[]; rows: string[][] } {
  const textOf = (value: ParsedValue): string => (typeof value === "string" ? value : JSON.stringify(value));
  return { columns: Object.keys(rows[0] ?? {}), rows: rows.map((row) => Object.values(row).map(textOf)) };
}

declare module "../../../shared/jobs.ts" {
  interface Jobs {
    /** Refuses a template that is faulty in itself, and else tries it on each text. */
    tryTemplate(template: string, texts: string[]): Promise<(Trial | Refusal)[] | Refusal>;
    parseOutputs(parsers: Parser[], outputs: CommandOutput[]): Promise<ParseOutcome[]>;
    readTemplateFolder(zip: Uint8Array): Promise<TemplateFolder | Refusal>;
  }
}
