import { basename } from "node:path";
import { type Command, Option } from "commander";
import { oneOf, wholeNumber } from "../../../cli/arguments.ts";
import type { Cli } from "../../../cli/cli.ts";
import { sendFile } from "../../../cli/files/upload.ts";
import { note } from "../../../cli/terminal/output.ts";
import { oneLine } from "../../../cli/terminal/plain-text.ts";
import { formatTable } from "../../../cli/terminal/table.ts";
import { RequestError } from "../../../shared/client.ts";
import type { Options } from "../../../shared/client-types.ts";
import { plural } from "../../../shared/text.ts";
import { type ImportedTable, ReadOptions } from "../contract/imports.ts";
import { usageText } from "../contract/usage.ts";

interface ImportOptions {
  name?: string;
  replace?: boolean;
  append?: boolean;
  preview?: boolean;
  [readOption: string]: string | number | boolean | undefined;
}

const flagOf = (parameter: string): string => `--${parameter.replaceAll("_", "-")}`;

const READ_OPTIONS = Object.entries(ReadOptions.shape).map(([parameter, schema]) => {
  const inner = schema.unwrap();
  const choices: string[] | undefined = "options" in inner ? inner.options : undefined;
  const help = (schema.description ?? "").replace(/^./, (first) => first.toLowerCase());
  const option = new Option(`${flagOf(parameter)} <${choices?.join("|") ?? "value"}>`, help);
  const parse = choices ? oneOf(choices) : parameter === "header_row" ? wholeNumber(0, 1_000_000) : String;
  return { parameter, option: option.argParser<unknown>(parse) };
});

const PARAMETER = new RegExp(`\\b(name|${Object.keys(ReadOptions.shape).join("|")})=`, "g");

/**
 * The server's messages name query parameters, as in `date_order=dmy`. This rewrites them as flags: `--date-
 * order dmy`.
 */
const withFlags = (message: string): string =>
  message.replace(/\bmode=/g, "--").replace(PARAMETER, (_, parameter: string) => `${flagOf(parameter)} `);

function previewText({ name, columns, rows = [], row_count, exists }: ImportedTable): string {
  const header = columns.map((column) => `${column.name} (${column.type})`);
  const target = exists ? `${name}, which exists` : name;
  return `${formatTable(header, rows)}\n${plural(row_count, "row")} for ${target}. Nothing was changed.`;
}

function outcomeText({ name, imported_rows, row_count, exists }: ImportedTable, isAppend?: boolean): string {
  const rows = plural(imported_rows, "row");
  if (!exists) return `Imported ${rows} into ${name}.`;
  return isAppend
    ? `Appended ${rows} to ${name}, which now has ${row_count.toLocaleString("en")}.`
    : `Replaced ${name} with ${rows}.`;
}

async function importFile(cli: Cli, file: string, options: ImportOptions): Promise<void> {
  const { name, replace, append, preview } = options;
  const client = cli.client();
  const query: Options<"POST", "/tables">["query"] = {
    ...Object.fromEntries(
      READ_OPTIONS.map(({ parameter, option }) => [parameter, options[option.attributeName()]]),
    ),
    name,
    filename: basename(file),
    mode: append ? "append" : replace || preview ? "replace" : "create",
    preview,
  };
  const table = await sendFile(file, (body) => client.request("POST", "/tables", { query, body })).catch(
    (error: unknown) => {
      if (error instanceof RequestError) error.message = withFlags(error.message);
      throw error;
    },
  );
  cli.show(table, (preview ? previewText(table) : outcomeText(table, append)) + usageText(table.used_by));
  for (const text of table.notes) note(oneLine(withFlags(text)), "yellow");
}

export function addImportCommand(cli: Cli, data: Command): void {
  const command = data
    .command("import <file>")
    .description("import a CSV, TSV, JSON, JSON Lines or XLSX file as a table")
    .option("--name <table>", "table or schema.table (default: from the file's name)")
    .addOption(new Option("--replace", "replace the table if it exists").conflicts("append"))
    .option("--append", "add the rows to the table")
    .option("--preview", "show the types and first rows, and change nothing")
    .action((file: string, options: ImportOptions) => importFile(cli, file, options));
  for (const { option } of READ_OPTIONS) command.addOption(option);
}
