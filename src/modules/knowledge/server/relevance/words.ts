// Sorts a text's words by how much they say about its subject.
import { pairsOf, plainText, UNSPACED } from "../terms.ts";
import { ACTIONS, ANY_CHANGE, COMMON_WORDS, STOP_WORDS } from "./vocabulary.ts";

export interface Words {
  /** What names one thing, such as `db-1`, `10.0.0.1`, `netops.devices` or "issue 44", with its family, such as `db-#`. */
  names: Map<string, string>;
  /** The words that are in no list, as stems, each with a form that it was written in. In Chinese, pairs of characters. */
  rare: Map<string, string>;
  common: Set<Meaning>;
  actions: Set<Meaning>;
  saysChange: boolean;
}

/** The words for one thing. */
type Meaning = string[];

const LONGEST_WORD = 100;

/** Enough to join a word's inflections. The result need not be a word. */
const stemOf = (word: string): string =>
  word
    .replace(/(?<=..)ie[sd]$/, "y")
    .replace(/(?<=.[^su])s$/, "")
    .replace(/(?<=...)(ing|ed)$/, "")
    .replace(/(?<=...)e$/, "")
    .replace(/(?<=..)([a-z])\1$/, "$1");

type Entry = { kind: "stop" | "change" } | { kind: "common" | "actions"; meaning: Meaning };

const entries = (list: string[], entry: Entry): [string, Entry][] =>
  list.map((word) => [stemOf(word), entry]);

const LISTED = new Map([
  ...entries(STOP_WORDS, { kind: "stop" }),
  ...entries(ANY_CHANGE, { kind: "change" }),
  ...COMMON_WORDS.flatMap((meaning) => entries(meaning, { kind: "common", meaning })),
  ...ACTIONS.flatMap((meaning) => entries(meaning, { kind: "actions", meaning })),
]);

const IS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");
const LISTED_UNSPACED = [...LISTED.keys()]
  .filter((word) => IS_UNSPACED.test(word))
  .sort((a, b) => b.length - a.length);
const SPLIT_AT_LISTED = new RegExp(`(${LISTED_UNSPACED.join("|")})`, "u");

/** "7号工单" is "工单 7". */
const NUMBER_FIRST = new RegExp(`(?<!\\d)(\\d+) ?号(${LISTED_UNSPACED.join("|")})`, "gu");

const PART = `(?:(?![${UNSPACED}])[\\p{L}\\p{N}])+`;
/** A slash joins only digits, as in `Gi0/1`. Elsewhere it separates the segments of a path. */
const TOKEN = new RegExp(`[${UNSPACED}]+|#?${PART}(?:(?:[._-]|(?<=\\d)/(?=\\d))${PART})*`, "gu");

/** Numbers, dates, times, amounts and versions, and abbreviations that have a digit or a dot. */
const NAMES_NOTHING =
  /^(\d+([.-]\d+){0,2}|\d{4}-\d\d-\d\dt.*|[\d.]+[a-z]{1,3}|v\d+([a-z]+\d*)?|ipv[46]|k8s|utf-?8|sha\d+|base64|\p{L}\.\p{L})$/u;

function addWord(words: Words, word: string): void {
  const stem = stemOf(word);
  const entry = LISTED.get(stem);
  if (entry?.kind === "common" || entry?.kind === "actions") words[entry.kind].add(entry.meaning);
  else if (entry?.kind === "change") words.saysChange = true;
  else if (!entry && word.length > 1 && !/\d/.test(word)) words.rare.set(stem, word);
}

function addToken(words: Words, token: string): void {
  if (IS_UNSPACED.test(token)) {
    for (const word of LISTED.has(token) ? [token] : pairsOf([...token])) addWord(words, word);
    return;
  }
  if (NAMES_NOTHING.test(token)) return;
  const [label = "", ...domain] = token.split(".");
  const isAddress = /^\d+$/.test(label);
  if (/\d/.test(token)) {
    // A host is also known without its domain, and an address without its mask.
    for (const name of [token, isAddress ? token.replace(/\/\d+$/, "") : label])
      if (/\d/.test(name)) words.names.set(name, name.replace(/\d+/g, "#"));
  } else if (domain.length > 0)
    words.names.set(token, domain.length > 1 ? `#.${domain.join(".")}` : `${label}.#`);
  else if (
    /[_-]/.test(token) &&
    !token.split(/[_-]/).some((part) => LISTED.get(stemOf(part))?.kind === "stop")
  )
    words.rare.set(token, token);
  for (const part of (domain.length > 1 ? label : token).split(/[._/-]/)) addWord(words, part);
}

export function wordsOf(texts: string[]): Words {
  const words: Words = {
    names: new Map(),
    rare: new Map(),
    common: new Set(),
    actions: new Set(),
    saysChange: false,
  };
  for (const text of new Set(texts)) {
    let before: Entry | undefined;
    const tokens = (plainText(text).replace(NUMBER_FIRST, "$2 $1 ").match(TOKEN) ?? []).flatMap((token) =>
      IS_UNSPACED.test(token) ? token.split(SPLIT_AT_LISTED).filter(Boolean) : token,
    );
    for (const token of tokens.filter(({ length }) => length <= LONGEST_WORD)) {
      const bare = token.replace("#", "");
      // A number names something only after its kind, as in "VLAN 20" and `/issues/44`, or as "#44".
      const kind = before?.kind === "common" ? before.meaning[0] : token === bare ? undefined : "issue";
      if (kind && /^\d+$/.test(bare)) words.names.set(`${kind} ${bare}`, `${kind} #`);
      else addToken(words, bare);
      before = LISTED.get(stemOf(bare));
    }
  }
  return words;
}

/** What a set of shared words is worth, in characters of Chinese. Pairs overlap, so each character counts once. */
export function weightOf(rare: string[]): number {
  const pairs = rare.filter((word) => IS_UNSPACED.test(word));
  return 2 * (rare.length - pairs.length) + new Set(pairs.join("")).size;
}
