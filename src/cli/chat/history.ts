import { uniq } from "es-toolkit";
import { z } from "zod";
import { readUserFile, userFile, writeUserFile } from "../user-files.ts";

const ENTRIES_KEPT = 500;

const historyFile = (): string => userFile("state", "history.json");

const readEntries = (): string[] => readUserFile(historyFile(), z.array(z.string())) ?? [];

const withEntry = (entries: string[], entry: string): string[] =>
  uniq([entry, ...entries]).slice(0, ENTRIES_KEPT);

export interface History {
  /** Newest first. */
  entries: string[];
  add(entry: string): void;
}

export function openHistory(): History {
  const history: History = {
    entries: readEntries(),
    add(entry) {
      // A pasted block cannot be edited on one line, and is the likeliest to hold a secret.
      if (entry.includes("\n")) return;
      history.entries = withEntry(history.entries, entry);
      try {
        // Read again, to keep what another terminal has added since.
        writeUserFile(historyFile(), withEntry(readEntries(), entry));
      } catch {
        // With a read-only home folder, the history lasts for this process only.
      }
    },
  };
  return history;
}
