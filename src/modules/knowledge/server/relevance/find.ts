import { uniq, uniqBy } from "es-toolkit";
import type { FindNotes, Subject } from "../../../../core/engine/toolkit.ts";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { hideInText } from "../../../../shared/secrets/index.ts";
import { type RankedPassage, rankPassages } from "../search.ts";
import { termsOf } from "../terms.ts";
import { coversAll } from "./general-rules.ts";
import { relevant, type SubjectWords, subjectWords } from "./score.ts";
import { ANY_CHANGE } from "./vocabulary.ts";

const NOTES_SHOWN = 5;
const CANDIDATES = 100;
const GENERAL_CANDIDATES = 1000;

/** These bound the work on a large body or plan. */
const TEXT_CHARS = 300_000;
const NAMES_SEARCHED = 5000;
const WORDS_SEARCHED = 2000;
const IDS_SEARCHED = 200;
const TERMS_CHARS = 200_000;

/** Each text gets an equal share, so that one long value cannot crowd out the rest. */
function bounded(texts: string[] = []): string[] {
  const distinct = uniq(texts);
  const share = Math.max(Math.floor(TEXT_CHARS / distinct.length), 100);
  return distinct.slice(0, TEXT_CHARS / 10).map((text) => text.slice(0, share));
}

/**
 * Whole names have a search of their own. Among their parts and the other words, a note on one row of a large plan
 * would rank below hundreds that share a number with it.
 */
function searchesFor({ all, targets, needsName }: SubjectWords): string[] {
  const names = uniq([...targets.names.keys(), ...all.names.keys()]).slice(0, NAMES_SEARCHED);
  const whole = names.flatMap((name) => (name.includes(" ") ? [] : termsOf(name, "query").split(" ", 1)));
  const words = [...[...all.actions].flat(), ...targets.rare.values(), ...all.rare.values()];
  const loose = uniq(needsName ? names : [...words.slice(0, WORDS_SEARCHED), ...names]);
  return [whole.join(" "), termsOf(loose.join(" "), "query")]
    .map((terms) => uniq(terms.split(" ")).join(" ").slice(0, TERMS_CHARS))
    .filter(Boolean);
}

/** A rule for every write shares no word with this one but "change", an action or a kind, and many notes have those. */
async function generalRules(workspace: Workspace, { all, isChange }: SubjectWords): Promise<RankedPassage[]> {
  if (!isChange) return [];
  const terms = termsOf([ANY_CHANGE, ...all.actions, ...all.common].flat().join(" "), "query");
  const found = await rankPassages(workspace, terms, GENERAL_CANDIDATES, "note");
  return found.filter((note) => coversAll(note, all));
}

/** Postgres finds the notes that share a word, and `relevant` keeps those that share enough. Documents are not searched. */
export const findNotes: FindNotes = async (workspace, given: Subject) => {
  const subject = subjectWords({
    ...given,
    targets: bounded(given.targets),
    text: bounded(given.text),
    ids: uniq(given.ids ?? []).slice(0, IDS_SEARCHED),
  });
  const found = await Promise.all([
    ...searchesFor(subject).map((terms) => rankPassages(workspace, terms, CANDIDATES, "note")),
    generalRules(workspace, subject),
  ]);
  const candidates = uniqBy(found.flat(), ({ id, offset }) => `${id}/${offset}`);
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
