// Signs of paging in the parts of a document that a compiled description leaves out.

import { type Raw, text } from "./raw.ts";

const NOTE_ON_PAGING =
  /\bpag(e|es|ed|ing|inat\w+)\b|cursor|truncat|(first|last|latest|at most|up to|limited to|maximum of) \d+|分页/i;
/** Narrower, because an introduction also speaks of web pages and of rate limits. */
const INTRODUCTION_ON_PAGING =
  /\bpag(ed|ing|inat\w+)\b|per[ _-]?page|page[ _-]?size|\bpage=|cursor|\d (results|items|records|rows|entries)\b|分页/i;
const DENIES_PAGING = /\b(not|no|without|un)[ -]?pag\w+/gi;
const PAGING_HEADER = /pag(e|in)|range|limit|offset|cursor|continu|max-?(items?|results)/i;

/** Many operations can refer to one long text. */
const MAX_NOTE_CHARS = 4000;

const says = (pattern: RegExp, note: string): boolean => pattern.test(note.replace(DENIES_PAGING, ""));

export const mentionsPaging = (note: unknown): boolean =>
  says(NOTE_ON_PAGING, text(note).slice(0, MAX_NOTE_CHARS));

export const introducesPaging = (info: Raw): boolean => says(INTRODUCTION_ON_PAGING, text(info.description));

export const hintsAtPaging = (operation: Raw, parameters: Raw[], response: Raw | undefined): boolean =>
  mentionsPaging(operation.description) ||
  mentionsPaging(response?.description) ||
  parameters.some((raw) => raw.in === "header" && PAGING_HEADER.test(text(raw.name).slice(0, 100)));
