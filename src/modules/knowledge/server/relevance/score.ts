// Decides whether a note bears on a message or a write. A note that is shown for nothing costs tokens and may cost a
// step, so sharing a common word is never enough.
import { memoize } from "es-toolkit";
import type { Subject } from "../../../../core/engine/toolkit.ts";
import { plainText } from "../terms.ts";
import { RULE } from "./vocabulary.ts";
import { type Words, weightOf, wordsOf } from "./words.ts";

const NAME_POINTS = 10;
const ACTION_POINTS = 2;

/** A rare word is worth two, and one more if it names the target or is in the note's title. */
const NEEDED = { rule: 3, fact: 4 };

/** A word that more of the team's notes have is a common one in that team. */
const MOST_NOTES_PER_WORD = 8;

/** Two long texts share about one rare word by chance for so many pairs of their words. */
const PAIRS_PER_CHANCE = 3000;

export interface Candidate {
  id: string;
  title: string;
  tags: string[];
  text: string;
}

export interface SubjectWords {
  all: Words;
  targets: Words;
  services: Words;
  needsName: boolean;
}

export const subjectWords = ({
  targets = [],
  services = [],
  text,
  needsName = false,
}: Subject): SubjectWords => ({
  all: wordsOf([...targets, ...services, ...text]),
  targets: wordsOf(targets),
  services: wordsOf(services),
  needsName,
});

function pointsFor(
  subject: SubjectWords,
  note: Words,
  heading: Words,
  isUsual: (word: string) => boolean,
): number {
  const { all, targets, services } = subject;
  const named = [...note.names.keys()].filter((name) => all.names.has(name));
  // A note about db-2 does not bear on db-1, however alike the rest is.
  const families = new Set(all.names.values());
  const isOfAnother = [...note.names.values()].some((family) => families.has(family));
  if (named.length === 0 && (subject.needsName || isOfAnother)) return 0;

  const sharesAction = !note.actions.isDisjointFrom(all.actions);
  // "Never delete a branch in Gitea" is not about all that is done in Gitea.
  const coversService = sharesAction || note.saysChange || note.actions.size === 0;
  const shared = [...note.rare.keys()].filter(
    (word) => all.rare.has(word) && (coversService || !services.rare.has(word)),
  );
  const rare = shared.filter((word) => !isUsual(word));
  const isKey = (word: string): boolean => [targets, services, heading].some((words) => words.rare.has(word));
  const key = rare.filter(isKey);
  const byChance = 2 * Math.floor((all.rare.size * note.rare.size) / PAIRS_PER_CHANCE);
  const rarePoints =
    weightOf(key) + Math.min(key.length, 1) + Math.max(weightOf(rare) - weightOf(key) - byChance, 0);

  // A note that names other things speaks of those, and not of their whole kind.
  const isGeneral = note.names.size === 0 || named.length > 0;
  const sharesKind = isGeneral && (!note.common.isDisjointFrom(all.common) || rare.length < shared.length);
  const points = NAME_POINTS * named.length + rarePoints + Number(sharesKind);
  return points > 0 && sharesAction ? points + ACTION_POINTS : points;
}

/** Those that bear on the subject, best first. A rule goes before a fact that matches about as well. */
export function relevant<Note extends Candidate>(subject: SubjectWords, candidates: Note[]): Note[] {
  const read = candidates.map((note) => {
    const heading = [note.title, ...note.tags];
    const isRule = RULE.test(plainText([...heading, note.text].join("\n")));
    return { note, isRule, heading: wordsOf(heading), words: wordsOf([...heading, note.text]) };
  });
  const isUsual = memoize(
    (word: string) =>
      new Set(read.flatMap(({ note, words }) => (words.rare.has(word) ? note.id : []))).size >
      MOST_NOTES_PER_WORD,
  );
  const rankOf = ({ isRule, points }: { isRule: boolean; points: number }): number =>
    points + (isRule ? NAME_POINTS / 2 : 0);
  return read
    .map(({ note, isRule, heading, words }) => ({
      note,
      isRule,
      points: pointsFor(subject, words, heading, isUsual),
    }))
    .filter(({ isRule, points }) => points >= (isRule ? NEEDED.rule : NEEDED.fact))
    .sort((a, b) => rankOf(b) - rankOf(a))
    .map(({ note }) => note);
}
