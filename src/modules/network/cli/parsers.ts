import { glob, readdir, readFile } from "node:fs/promises";
import { dirname, join, resolve, sep } from "node:path";
import { sortBy } from "es-toolkit";
import { zipSync } from "fflate";
import { oneOf } from "../../../cli/arguments.ts";
import type { Cli } from "../../../cli/cli.ts";
import { CliError, EXIT } from "../../../cli/failure.ts";
import { readTextFile } from "../../../cli/files/text.ts";
import { unreadable } from "../../../cli/files/upload.ts";
import { workingFolder } from "../../../cli/invocation.ts";
import { allItems } from "../../../cli/pages.ts";
import { note } from "../../../cli/terminal/output.ts";
import { readStdin } from "../../../cli/terminal/piped-input.ts";
import { oneLine } from "../../../cli/terminal/plain-text.ts";
import { formatFields, formatTable } from "../../../cli/terminal/table.ts";
import type { Client } from "../../../shared/client.ts";
import { plural } from "../../../shared/text.ts";
import { describeMixing, type Parser, ParserOrigin, tabulate } from "../contract/parsers.ts";

/** Finds a parser by id or name. If several share the name, it gives the one that takes precedence. */
async function findParser(client: Client, typed: string): Promise<Parser> {
  const found = (await allItems(client, "/parsers")).find(({ id, name }) => typed === id || typed === name);
  if (!found) throw new CliError("not_found", `There is no parser named ${typed}.`);
  return client.request("GET", "/parsers/{parser_id}", { params: { parser_id: found.id } });
}

/** Zips the files that lie beside the nearest index, at or under a folder. */
async function zipTemplates(typed: string): Promise<Uint8Array<ArrayBuffer>> {
  const root = resolve(workingFolder(), typed);
  await readdir(root).catch((error) => Promise.reject(unreadable(typed, error)));
  const found = await Array.fromAsync(glob("**/[Ii][Nn][Dd][Ee][Xx]", { cwd: root, withFileTypes: true }));
  const paths = found.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
  const depthOf = (path: string): number => path.split(sep).length;
  const [index, rival] = sortBy(
    paths.map((path) => ({ path })),
    [({ path }) => depthOf(path)],
  ).map(({ path }) => path);
  if (!index)
    throw new CliError("usage", `${typed} has no file named index, which says what each template is for.`);
  if (rival && depthOf(rival) === depthOf(index))
    throw new CliError("usage", `There is ${index} and also ${rival}. Name one folder.`);
  const folder = dirname(index);
  const files: Record<string, Uint8Array> = {};
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (!entry.isDirectory() && !entry.name.startsWith("."))
      files[entry.name] = await readFile(join(folder, entry.name));
  }
  return zipSync(files) as Uint8Array<ArrayBuffer>;
}

async function importFolder(cli: Cli, folder: string): Promise<void> {
  const report = await cli
    .client()
    .request("POST", "/parsers/imported", { body: new Blob([await zipTemplates(folder)]) });

  // A reason starts with its template's name, and goes on with the cause.
  const byCause = Map.groupBy(report.refused, ({ reason }) => reason.replace(/^\S+: /, ""));
  for (const [first, ...alike] of byCause.values()) {
    const more = alike.length > 0 ? ` The same goes for ${alike.length} more; --json lists them.` : "";
    note(oneLine(`✗ index line ${first?.line}: ${first?.reason}${more}`), "red");
  }
  const rest = report.refused.length > 0 ? `; ${report.refused.length} refused` : "";
  cli.show(report, `Imported ${plural(report.imported, "parser")}${rest}.`);
  if (rest) process.exitCode = EXIT.failed;
}

async function testTemplate(cli: Cli, path: string, output: string | undefined): Promise<void> {
  if (!output && process.stdin.isTTY) throw new CliError("usage", "Name a file of output, or pipe it in.");
  const body = {
    template: await readTextFile(path),
    text: await (output ? readTextFile(output) : readStdin()),
    explain: true,
  };
  const trial = await cli.client().request("POST", "/parsers/test", { body });
  const { columns, rows } = tabulate(trial.rows);
  cli.show(trial, rows.length > 0 ? formatTable(columns, rows) : "No rows.");
  if (trial.mixed_at) note(oneLine(describeMixing(trial.mixed_at)), "yellow");
  if (trial.unmatched_count) note(`${plural(trial.unmatched_count, "line")} matched no rule:`);
  for (const { line, text } of trial.unmatched ?? []) note(oneLine(`  ${line}: ${text}`));
}

export function addParserCommands(cli: Cli): void {
  const parsers = cli.program.command("parsers").description("list, try and import TextFSM templates");

  parsers
    .command("list [word]")
    .description("list the parsers, or those with a word in their name")
    .option("--origin <origin>", "saved, imported or builtin", oneOf(ParserOrigin.options))
    .action(async (word = "", { origin }: { origin?: string }) => {
      const items = (await allItems(cli.client(), "/parsers")).filter(
        (parser) => parser.name.includes(word) && parser.origin === (origin ?? parser.origin),
      );
      const rows = items.map((parser) => [parser.name, parser.origin, parser.command]);
      cli.show(items, rows.length > 0 ? formatTable(["PARSER", "ORIGIN", "COMMAND"], rows) : "No parsers.");
    });

  parsers
    .command("show <parser>")
    .description("print a parser's template")
    .action(async (typed: string) => {
      const parser = await findParser(cli.client(), typed);
      const { id, platform, command, templates } = parser;
      note(formatFields({ id, platform, command }));
      cli.show(parser, templates.map(({ name, text }) => `# ${name}\n${text.trimEnd()}`).join("\n\n"));
    });

  parsers
    .command("test <template> [output]")
    .description("try a template file on a file of output, or on stdin")
    .action((template: string, output: string | undefined) => testTemplate(cli, template, output));

  parsers
    .command("save <template> <platform> <command...>")
    .description("save a template file as the parser for a command")
    .action(async (path: string, platform: string, words: string[]) => {
      const body = { platform, command: words.join(" "), template: await readTextFile(path) };
      const parser = await cli.client().request("POST", "/parsers", { body });
      cli.show(parser, `Saved ${parser.name}.`);
    });

  parsers
    .command("import <folder>")
    .description("import a folder of templates with its index, such as ntc-templates")
    .action((folder: string) => importFolder(cli, folder));

  parsers
    .command("remove [parser]")
    .description("remove one of the team's parsers")
    .option("--imported", "remove every imported parser")
    .action(async (typed: string | undefined, { imported = false }: { imported?: boolean }) => {
      const client = cli.client();
      if (imported === Boolean(typed)) throw new CliError("usage", "Name a parser, or give --imported.");
      if (typed) {
        const parser = await findParser(client, typed);
        await client.request("DELETE", "/parsers/{parser_id}", { params: { parser_id: parser.id } });
        return cli.show({ deleted: parser.id }, `Removed ${parser.id}.`);
      }
      const reply = await client.request("DELETE", "/parsers/imported");
      cli.show(reply, `Removed ${plural(reply.removed, "parser")}.`);
    });
}
