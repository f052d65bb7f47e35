import { StoredFile } from "../../shared/files.ts";
import { toCliError } from "../failure.ts";
import { describeSaved, type SavedFile, saveFile } from "../files/save.ts";
import { isWholeId, shortId } from "../ids.ts";
import { followUp } from "../invocation.ts";
import { note } from "../terminal/output.ts";
import { oneLine } from "../terminal/plain-text.ts";
import type { Conversation } from "./conversation.ts";
import { wholeResult } from "./results.ts";
import type { Turn } from "./run-view.ts";

export interface MadeFiles {
  files: SavedFile[];
  /** Why the first file that could not be saved was not. */
  failure?: string;
}

/** Saves the files that a turn's tools made, and prints each tool's warnings. */
export async function saveMadeFiles(
  { client, options, registry }: Conversation,
  { calls }: Turn,
): Promise<MadeFiles> {
  const made: MadeFiles = { files: [] };
  for (const { name, result: shown } of calls) {
    if (!shown || !registry.resultViews[name]?.savesFiles) continue;
    const result = await wholeResult(client, shown, 0);
    const files = [result.file, result.files].flat().flatMap((each) => StoredFile.safeParse(each).data ?? []);
    for (const file of files.filter(({ id }) => isWholeId(id))) {
      try {
        const saved = await saveFile(client, file);
        made.files.push(saved);
        note(describeSaved(saved), "green");
      } catch (error) {
        made.failure ??= toCliError(error).message;
        const command = followUp(options, "files", "get", shortId(file.id), "--output", "FILE");
        note(oneLine(`${file.name} was not saved. To fetch it: ${command}`), "yellow");
      }
    }
    for (const warning of [result.warning, result.warnings].flat().filter(Boolean))
      note(oneLine(`Warning: ${warning}`), "yellow");
  }
  return made;
}
