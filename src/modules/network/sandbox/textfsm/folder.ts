import { unzipSync } from "fflate";
import { formatBytes } from "../../../../shared/limits.ts";
import { NETWORK_LIMITS } from "../../contract/limits.ts";
import { type ParserDraft, parserName, type TemplateFolder } from "../../contract/parsers.ts";
import { at, attempt, fail, TemplateError } from "./errors.ts";
import { fieldTest, type IndexEntry, readIndex, withCompletions } from "./index-file.ts";
import { readTemplate } from "./template.ts";

const INDEX = /^(?!__MACOSX\/)(.*\/)?index$/i;

/** The files that are wanted, by their paths in lower case. */
function unzip(zip: Uint8Array, isWanted: (path: string) => boolean): Map<string, string> {
  const pathOf = (name: string): string => name.replaceAll("\\", "/").toLowerCase();
  let bytes = 0;
  try {
    const files = unzipSync(zip, {
      filter({ name, originalSize }) {
        if (!isWanted(pathOf(name))) return false;
        bytes += originalSize;
        return (
          bytes <= NETWORK_LIMITS.parserBytes ||
          fail(`The templates are over the limit of ${formatBytes(NETWORK_LIMITS.parserBytes)}.`)
        );
      },
    });
    return new Map(
      Object.entries(files).map(([name, file]) => [pathOf(name), new TextDecoder().decode(file)]),
    );
  } catch (error) {
    throw error instanceof TemplateError ? error : new TemplateError("The file is not a zip, or is damaged.");
  }
}

function draftOf(
  { files, hostname, platform, command, isRagged }: IndexEntry,
  read: (file: string) => string | undefined,
): ParserDraft {
  if (isRagged) fail("The row does not have the header's fields. A pattern cannot hold a comma.");
  if (!command) fail("The row has no command.");
  for (const [column, pattern] of Object.entries({
    Hostname: hostname,
    Platform: platform,
    Command: withCompletions(command),
  }))
    at(column, () =>
      pattern.length > NETWORK_LIMITS.indexFieldChars
        ? fail(
            `The pattern is over the limit of ${NETWORK_LIMITS.indexFieldChars.toLocaleString("en")} characters.`,
          )
        : fieldTest(pattern),
    );
  const templates = files.map((name) =>
    at(name, () => {
      const text = read(name) ?? fail("The file is not in the folder.");
      if (text.includes("\0")) fail("The file is not UTF-8 text.");
      if (text.length > NETWORK_LIMITS.templateChars)
        fail(`It is over the limit of ${NETWORK_LIMITS.templateChars.toLocaleString("en")} characters.`);
      readTemplate(text);
      return { name, text };
    }),
  );
  return { name: parserName(files[0]?.replace(/\.\w+$/, "") ?? ""), hostname, platform, command, templates };
}

/** Reads a zip that holds an index and its templates, at any depth. */
export function readFolder(zip: Uint8Array): TemplateFolder {
  const indexes = [...unzip(zip, (path) => INDEX.test(path) && !/(^|\/)\.\w/.test(path))];
  const [path, index] =
    indexes[0] ?? fail("There is no file named index, which says what each template is for.");
  if (indexes.length > 1)
    fail(`There are several indexes: ${indexes.map(([name]) => name).join(", ")}. Import one folder.`);
  if (index.includes("\0")) fail("The index is not UTF-8 text.");
  const entries = readIndex(index);
  if (entries.length > NETWORK_LIMITS.parsers)
    fail(`The index is over the limit of ${NETWORK_LIMITS.parsers.toLocaleString("en")} rows.`);

  const pathOf = (file: string): string => path.slice(0, -"index".length) + file.toLowerCase();
  const listed = new Set(entries.flatMap(({ files }) => files.map(pathOf)));
  const texts = unzip(zip, (each) => listed.has(each));
  const folder: TemplateFolder = { parsers: [], refused: [] };
  const names = new Set<string>();
  for (const entry of entries) {
    const draft = attempt(() => draftOf(entry, (file) => texts.get(pathOf(file))));
    if (draft instanceof TemplateError) {
      folder.refused.push({ line: entry.line, template: entry.files.join(":"), reason: draft.message });
      continue;
    }
    // An index may list one template for several commands.
    let { name } = draft;
    for (let copy = 2; names.has(name); copy++) name = `${draft.name}.${copy}`;
    names.add(name);
    folder.parsers.push({ ...draft, name });
  }
  return folder;
}
