import { basename, extname } from "node:path";
import { oneOf, withDestination } from "../../../cli/arguments.ts";
import { printResult, rowsToShow, wholeResult } from "../../../cli/chat/results.ts";
import type { Cli } from "../../../cli/cli.ts";
import { CliError } from "../../../cli/failure.ts";
import { type Destination, describeSaved, saveFile } from "../../../cli/files/save.ts";
import { commandLine } from "../../../cli/invocation.ts";
import { allItems } from "../../../cli/pages.ts";
import { confirm } from "../../../cli/terminal/dialogs.ts";
import { note, printJson } from "../../../cli/terminal/output.ts";
import { readStdin } from "../../../cli/terminal/piped-input.ts";
import { formatTable } from "../../../cli/terminal/table.ts";
import type { Client } from "../../../shared/client.ts";
import { quoteName, type Table } from "../../../shared/tables.ts";
import { plural } from "../../../shared/text.ts";
import { ExportFormat } from "../contract/exports.ts";
import { DEFAULT_SCHEMA } from "../contract/imports.ts";
import { usageText } from "../contract/usage.ts";
import { addImportCommand } from "./import.ts";
import { query, type Sources, withSources } from "./query.ts";

async function findTable(client: Client, typed: string): Promise<Table> {
  const names = [typed, `${DEFAULT_SCHEMA}.${typed}`].map((name) => name.toLowerCase());
  const table = (await allItems(client, "/tables")).find(({ name }) => names.includes(name));
  if (table) return table;
  throw new CliError("not_found", `There is no table "${typed}".`, `See ${commandLine("data", "list")}`);
}

async function list(cli: Cli, typed?: string): Promise<void> {
  if (typed) {
    const table = await findTable(cli.client(), typed);
    const columns = table.columns.map(({ name, type }) => [name, type]);
    return cli.show(table, formatTable(["COLUMN", "TYPE"], columns));
  }
  const tables = await allItems(cli.client(), "/tables");
  const rows = tables.map(({ name, row_count, columns }) => [name, row_count, columns.length]);
  cli.show(tables, rows.length > 0 ? formatTable(["TABLE", "ROWS", "COLUMNS"], rows) : "No tables.");
}

async function runSql(cli: Cli, words: string[], sources: Sources): Promise<void> {
  const sql = words.join(" ").trim() || (process.stdin.isTTY ? "" : await readStdin());
  if (!sql) throw new CliError("usage", "Give the SQL as an argument or on stdin.");
  const [client, options] = [cli.client(), cli.options()];
  const first = { status: "success" as const, ...(await query(client, sql, sources)) };
  const maxRows = rowsToShow(options);
  const result = await wholeResult(client, { ...first, rows: first.rows.slice(0, maxRows) }, maxRows);
  if (options.json) printJson(result);
  else printResult(result, options);
}

function formatOf(output = ""): ExportFormat {
  const extension = extname(output).slice(1).toLowerCase();
  return extension === "md" ? "markdown" : (ExportFormat.safeParse(extension).data ?? "csv");
}

/** One word is a table, and anything longer is a query. */
async function selectionOf(
  client: Client,
  source: string,
  service?: string,
): Promise<{ sql: string; table?: string }> {
  if (/\s/.test(source)) return { sql: source };
  // Each database has its own way to quote a name, so it goes as typed.
  if (service) return { sql: `SELECT * FROM ${source}`, table: source.replace(/["`]/g, "") };
  const { name } = await findTable(client, source);
  return { sql: `SELECT * FROM ${name.split(".").map(quoteName).join(".")}`, table: name };
}

async function exportRows(
  cli: Cli,
  source: string,
  options: Destination & { format?: ExportFormat } & Sources,
): Promise<void> {
  const client = cli.client();
  const { sql, table } = await selectionOf(client, source.trim(), options.service);
  const { output, format = formatOf(output) } = options;
  const { result_id } = await query(client, sql, options);
  const body = { format, name: output ? basename(output) : table };
  const file = await client.request("POST", "/results/{result_id}/export", { params: { result_id }, body });
  const { row_count, complete, warning } = file;
  const saved = await saveFile(client, file, options);
  cli.show({ ...saved, row_count, complete }, `${describeSaved(saved)} (${plural(row_count, "row")}).`);
  if (warning) note(warning, "yellow");
}

async function drop(cli: Cli, typed: string, { yes }: { yes?: boolean }): Promise<void> {
  const client = cli.client();
  const { name, row_count } = await findTable(client, typed);
  const what = `${name} and its ${plural(row_count, "row")}`;
  const params = { name };
  const used_by = await client.request("GET", "/tables/{name}/usage", { params });
  const warning = usageText(used_by);
  if (!yes) await confirm(`Delete ${what} for good?${warning}`, `This would delete ${what}.${warning}`);
  await client.request("DELETE", "/tables/{name}", { params });
  cli.show({ deleted: name, used_by }, `Deleted ${what}.${warning}`);
}

export function addDataCommands(cli: Cli): void {
  const data = cli.program.command("data").description("import, query, export or drop tables");
  addImportCommand(cli, data);

  data
    .command("list [table]")
    .description("list the tables, or the columns of one")
    .action((table?: string) => list(cli, table));

  withSources(data.command("sql [query...]"))
    .description("run one read-only SQL statement, from the arguments or stdin")
    .action((words: string[], sources: Sources) => runSql(cli, words, sources));

  withSources(withDestination(data.command("export <table-or-query>")))
    .description("save every row of a table or a query as a file")
    .option("--format <format>", "csv (the default), xlsx, json or markdown", oneOf(ExportFormat.options))
    .action((source: string, options: Destination) => exportRows(cli, source, options));

  data
    .command("drop <table>")
    .description("delete a table for good")
    .option("-y, --yes", "do not ask first")
    .action((table: string, options: { yes?: boolean }) => drop(cli, table, options));
}
