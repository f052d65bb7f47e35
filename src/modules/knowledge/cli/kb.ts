import { oneOf, wholeNumber } from "../../../cli/arguments.ts";
import { formatSources } from "../../../cli/chat/sources.ts";
import type { Cli } from "../../../cli/cli.ts";
import { CliError, EXIT, toCliError } from "../../../cli/failure.ts";
import { sendFile } from "../../../cli/files/upload.ts";
import { pickOne, shortId } from "../../../cli/ids.ts";
import { allItems } from "../../../cli/pages.ts";
import { note } from "../../../cli/terminal/output.ts";
import { readStdin } from "../../../cli/terminal/piped-input.ts";
import { oneLine } from "../../../cli/terminal/plain-text.ts";
import { formatFields, formatTable } from "../../../cli/terminal/table.ts";
import { localTime } from "../../../cli/terminal/time.ts";
import type { Client } from "../../../shared/client.ts";
import { PAGE_BREAK } from "../../../shared/files.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { plural } from "../../../shared/text.ts";
import { EntryKind, type EntrySummary, type ImportedDocument } from "../contract/knowledge.ts";
import { findDocuments } from "./documents.ts";
import { passageSource } from "./sources.ts";

type ImportOptions = { tags?: string; encoding?: string; replace?: boolean };

const findEntry = async (client: Client, typed: string): Promise<EntrySummary> =>
  pickOne("note or document", typed, await allItems(client, "/knowledge"), (entry) => [
    entry.id,
    entry.source === typed ? entry.source : entry.title,
  ]);

/** A file that cannot be read does not stop the others. A lost server or a refused key does. */
async function importDocuments(cli: Cli, paths: string[], options: ImportOptions): Promise<void> {
  const client = cli.client();
  const { documents, leftOut } = await findDocuments(paths);
  if (leftOut > 0) note(`Left out ${plural(leftOut, "file")} of other kinds. Name one to import it.`);
  if (documents.length === 0) throw new CliError("usage", "There are no documents to import.");
  const imported: ImportedDocument[] = [];
  const failed: { filename: string; message: string }[] = [];
  for (const { path, filename } of documents) {
    try {
      const query = { ...options, filename };
      const entry = await sendFile(path, (body) =>
        client.request("POST", "/knowledge/documents", { query, body }),
      );
      imported.push(entry);
      note(oneLine(`✓ ${filename}: ${entry.title}`));
      if (entry.note) note(`  ${oneLine(entry.note)}`, "yellow");
    } catch (error) {
      const { code, message, exitCode } = toCliError(error);
      if (exitCode !== EXIT.failed && exitCode !== EXIT.usage) throw error;
      failed.push({ filename, message });
      note(oneLine(`✗ ${filename}: ${message.replace("Ask to replace it", "Add --replace")}`), "red");
      if (code === "invalid_request" && message.includes("encoding")) note("  The option is --encoding.");
    }
  }
  const rest = failed.length > 0 ? `; ${failed.length} failed` : "";
  cli.show({ imported, failed }, `Imported ${plural(imported.length, "document")}${rest}.`);
  if (failed.length > 0) process.exitCode = EXIT.failed;
}

function entryTable(entries: EntrySummary[]): string {
  if (entries.length === 0) return "No notes or documents.";
  return formatTable(
    ["ENTRY", "KIND", "UPDATED", "TITLE", "TAGS"],
    entries.map((entry) => [
      shortId(entry.id),
      entry.by_assistant ? `assistant's ${entry.kind}` : entry.kind,
      localTime(entry.updated_at),
      entry.title,
      entry.tags.join(", "),
    ]),
  );
}

export function addKnowledgeCommands(cli: Cli): void {
  const kb = cli.program.command("kb").description("import, search and edit the team's documents and notes");

  kb.command("import <path...>")
    .description("import files, and the documents in folders")
    .option("--tags <a,b>", "tags for each")
    .option("--encoding <name>", "for text that is not UTF-8, such as gbk")
    .option("--replace", "replace a document whose file has changed")
    .action((paths: string[], options: ImportOptions) => importDocuments(cli, paths, options));

  kb.command("search <words...>")
    .description("print the best passages, with their sources")
    .option("-n, --limit <count>", "how many", wholeNumber(1, 100), 5)
    .action(async (words: string[], { limit }: { limit: number }) => {
      const query = { q: words.join(" "), limit };
      const { items } = await cli.client().request("GET", "/knowledge/search", { query });
      cli.show(items, formatSources(items.map(passageSource)));
    });

  kb.command("list")
    .description("list the notes and documents, newest first")
    .option("--kind <kind>", "note or document", oneOf(EntryKind.options))
    .option("--tag <tag>", "only those with this tag")
    .option("-n, --limit <count>", "how many", wholeNumber(1, LIMITS.pageItems), 100)
    .action(async (query: { kind?: EntrySummary["kind"]; tag?: string; limit: number }) => {
      const { items, next } = await cli.client().request("GET", "/knowledge", { query });
      cli.show(items, entryTable(items));
      if (next) note("There are more. Raise --limit, or narrow the list.");
    });

  kb.command("show <entry>")
    .description("print one, by its id, title or file")
    .action(async (typed: string) => {
      const client = cli.client();
      const params = { entry_id: (await findEntry(client, typed)).id };
      const entry = await client.request("GET", "/knowledge/{entry_id}", { params });
      const { id, title, source, tags, text } = entry;
      const about = formatFields({ id, title, source, tags: tags.join(", ") || null });
      cli.show(entry, `${about}\n\n${text.replaceAll(PAGE_BREAK, "\n").trimEnd()}`);
    });

  kb.command("note <title> [text...]")
    .description("add a note, with its text from the arguments or stdin")
    .option("--tags <a,b>", "its tags")
    .action(async (title: string, words: string[], { tags = "" }: { tags?: string }) => {
      const text = words.join(" ").trim() || (process.stdin.isTTY ? "" : await readStdin());
      if (!text) throw new CliError("usage", "Give the note's text after its title, or on stdin.");
      const body = { title, text, tags: tags.split(/[,，]/).filter((tag) => tag.trim()) };
      const entry = await cli.client().request("POST", "/knowledge/notes", { body });
      cli.show(entry, `Added note ${shortId(entry.id)}.`);
    });

  kb.command("remove <entry>")
    .description("delete one for the whole team")
    .action(async (typed: string) => {
      const client = cli.client();
      const { id, title } = await findEntry(client, typed);
      await client.request("DELETE", "/knowledge/{entry_id}", { params: { entry_id: id } });
      cli.show({ deleted: id }, `Deleted "${title}".`);
    });
}
