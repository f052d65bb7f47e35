import { uniq, uniqBy } from "es-toolkit";
import type { FindNotes, Subject } from "../../../../core/engine/toolkit.ts";
import { hideInText } from "../../../../shared/secrets/index.ts";
import { rankPassages } from "../search.ts";
import { relevant, type SubjectWords, subjectWords } from "./score.ts";

const NOTES_SHOWN = 5;
const CANDIDATES = 100;

/** These bound the work on a large body or plan. */
const TEXT_CHARS = 300_000;
const QUERY_CHARS = 40_000;

/** Each text gets an equal share, so that one long value cannot crowd out the rest. */
function bounded(texts: string[] = []): string[] {
  const distinct = uniq(texts);
  const share = Math.max(Math.floor(TEXT_CHARS / distinct.length), 100);
  return distinct.slice(0, TEXT_CHARS / 10).map((text) => text.slice(0, share));
}

/** The most telling words first, since a long query is cut. */
function queryFor({ all, targets, needsName }: SubjectWords): string {
  const names = [...targets.names.keys(), ...all.names.keys()];
  const words = [...[...all.actions].flat(), ...targets.rare.values(), ...all.rare.values()];
  return uniq(needsName ? names : [...names, ...words])
    .join(" ")
    .slice(0, QUERY_CHARS);
}

/** Postgres finds the notes that share a word, and `relevant` keeps those that share enough. Documents are not searched. */
export const findNotes: FindNotes = async (workspace, given: Subject) => {
  const subject = subjectWords({ ...given, targets: bounded(given.targets), text: bounded(given.text) });
  const query = queryFor(subject);
  if (!query) return [];
  const candidates = await rankPassages(workspace, query, CANDIDATES, "note");
  // A call that gives a note's id, as to delete it, is about the note and not about what it says.
  const others = candidates.filter(({ id }) => !given.targets?.includes(id));
  return uniqBy(relevant(subject, others), ({ id }) => id)
    .slice(0, NOTES_SHOWN)
    .map(({ id, title, text, chars }) => ({
      id,
      title: hideInText(title),
      text: hideInText(text.trim()),
      ...(text.length < chars && { is_part: true }),
    }));
};
