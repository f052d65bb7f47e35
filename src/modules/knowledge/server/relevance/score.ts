// Decides whether a note bears on a message or a write. A note that is shown for nothing costs tokens and may cost a
// step, so sharing a common word is never enough.
import { memoize } from "es-toolkit";
import type { Subject } from "../../../../core/engine/toolkit.ts";
import { plainText } from "../terms.ts";
import { coversAll } from "./general-rules.ts";
import { ASIDE, RULE } from "./vocabulary.ts";
import { type Words, weightOf, wordsOf } from "./words.ts";

const NAME_POINTS = 10;
const ACTION_POINTS = 2;
/** A rule for every write goes after the notes that name the thing. */
const GENERAL_POINTS = 4;

/** A rare word is worth two. It gains one in the path, the service or the note's title, and two in the target's name. */
const NEEDED = { rule: 3, fact: 4 };

/** A word that more of the team's notes have is a common one in that team. */
const MOST_NOTES_PER_WORD = 8;

/** Two long texts share about one rare word by chance for so many pairs of their words. */
const PAIRS_PER_CHANCE = 3000;

/** A few words, such as "device #7, atlas", and no path or sentence. */
const IS_NAME = /^(?!\/)[!-~]+( [!-~]+){0,2}$/;

export interface Candidate {
  id: string;
  title: string;
  tags: string[];
  text: string;
}

export interface SubjectWords {
  all: Words;
  targets: Words;
  /** The targets that are names. */
  things: Words;
  services: Words;
  hasTargets: boolean;
  needsName: boolean;
  /** It is a write, or a message that speaks of one. */
  isChange: boolean;
}

export function subjectWords(subject: Subject): SubjectWords {
  const { targets = [], services = [], ids = [], text, needsName = false } = subject;
  const all = wordsOf([...targets, ...services, ...text]);
  // An id may be that of any kind of thing that the call mentions.
  for (const [kind] of all.common) for (const id of ids) all.names.set(`${kind} ${id}`, `${kind} #`);
  return {
    all,
    targets: wordsOf(targets),
    things: wordsOf(targets.filter((target) => IS_NAME.test(target))),
    services: wordsOf(services),
    hasTargets: targets.length > 0,
    needsName,
    isChange: !needsName && (targets.length > 0 || all.saysChange || all.actions.size > 0),
  };
}

/** The note's names that are of the same family as one of the subject's, and are not among them. */
function othersOfKind(note: Words, { names }: Words): string[] {
  const families = new Set(names.values());
  return [...note.names].flatMap(([name, family]) => (families.has(family) && !names.has(name) ? name : []));
}

interface NoteWords {
  words: Words;
  heading: Words;
  /** Its names, less those that it gives only as an example or a reference. */
  about: string[];
}

function noteWords({ title, tags, text }: Candidate): NoteWords {
  return {
    words: wordsOf([title, ...tags, text]),
    heading: wordsOf([title, ...tags]),
    about: [...wordsOf([title, plainText(text).replace(ASIDE, " ")]).names.keys()],
  };
}

function pointsFor(
  subject: SubjectWords,
  { words: note, heading, about }: NoteWords,
  isUsual: (word: string) => boolean,
): number {
  const { all, targets, things, services } = subject;
  const named = [...note.names.keys()].filter((name) => all.names.has(name));
  // A note about web-2 does not bear on web-1, however alike the rest is. A message has no target but its words.
  const isOfAnother = othersOfKind(note, subject.hasTargets ? targets : all).length > 0;
  if (named.length === 0 && (subject.needsName || isOfAnother)) return 0;
  const inOtherNames = wordsOf(othersOfKind(note, all)).rare;

  const sharesAction = !note.actions.isDisjointFrom(all.actions);
  // A note that names other things speaks of those, and not of their whole kind or service.
  const isGeneral = about.length === 0 || named.length > 0;
  // Nor is "Never delete a branch in Gitea" about all that is done in Gitea.
  const coversService = isGeneral && (sharesAction || note.saysChange || note.actions.size === 0);
  const shared = [...note.rare.keys()].filter(
    (word) => all.rare.has(word) && !inOtherNames.has(word) && (coversService || !services.rare.has(word)),
  );
  const rare = shared.filter((word) => !isUsual(word));
  const isKey = (word: string): boolean => [targets, services, heading].some((words) => words.rare.has(word));
  const key = rare.filter(isKey);
  const keyPoints = key.some((word) => things.rare.has(word)) ? 2 : Math.min(key.length, 1);
  const byChance = 2 * Math.floor((all.rare.size * note.rare.size) / PAIRS_PER_CHANCE);
  const rarePoints = weightOf(key) + keyPoints + Math.max(weightOf(rare) - weightOf(key) - byChance, 0);

  const sharesKind = isGeneral && (!note.common.isDisjointFrom(all.common) || rare.length < shared.length);
  const points = NAME_POINTS * named.length + rarePoints + Number(sharesKind);
  return points > 0 && sharesAction ? points + ACTION_POINTS : points;
}

/** Those that bear on the subject, best first. A rule goes before a fact that matches about as well. */
export function relevant<Note extends Candidate>(subject: SubjectWords, candidates: Note[]): Note[] {
  const read = candidates.map((note) => {
    const isRule = RULE.test(plainText([note.title, ...note.tags, note.text].join("\n")));
    return { note, isRule, ...noteWords(note) };
  });
  const isUsual = memoize(
    (word: string) =>
      new Set(read.flatMap(({ note, words }) => (words.rare.has(word) ? note.id : []))).size >
      MOST_NOTES_PER_WORD,
  );
  const rankOf = ({ isRule, points }: { isRule: boolean; points: number }): number =>
    points + (isRule ? NAME_POINTS / 2 : 0);
  const isGeneralRule = ({ note, isRule, about }: (typeof read)[number]): boolean =>
    subject.isChange && isRule && about.length === 0 && coversAll(note, subject.all);
  return read
    .map((each) => ({
      ...each,
      points: Math.max(pointsFor(subject, each, isUsual), isGeneralRule(each) ? GENERAL_POINTS : 0),
    }))
    .filter(({ isRule, points }) => points >= (isRule ? NEEDED.rule : NEEDED.fact))
    .sort((a, b) => rankOf(b) - rankOf(a))
    .map(({ note }) => note);
}
