import { isPrivate } from "../platform/addresses.ts";

const URL_IN_TEXT = /https?:\/\/[^\s<>"`，。；：！？、（）【】《》“”]+/gi;

const MAX_READ_UNASKED = 3;

/** Takes off the sentence's punctuation, and Chinese that follows with no space. `/wiki/北京_(市)` stays whole. */
function trimmed(match: string): string {
  const url = match.replace(/(?<=[a-z0-9])\p{Script=Han}.*$/iu, "").replace(/[.,;:!?'*\]]{1,9}$/, "");
  return /^[^()]*(\([^()]*\)[^()]*)*/.exec(url)?.[0] ?? url;
}

/** Every address that a person can be said to have given in a text. */
export const urlsIn = (text: string): string[] =>
  (text.match(URL_IN_TEXT) ?? []).flatMap((match) => [match, trimmed(match)]);

/** The public addresses that were pasted to be read. One in quotes or code, or one of many, is only being talked about. */
export function pastedUrls(text: string): string[] {
  const prose = text.replace(/```.*?(```|$)|`[^`\n]*`|"[^"\n]*"|(?<!\w)'[^'\n]*'/gs, " ");
  const urls = [...new Set((prose.match(URL_IN_TEXT) ?? []).map(trimmed))].filter((given) => {
    const url = URL.parse(given);
    return url?.hostname.includes(".") && !isPrivate(url) && !url.username;
  });
  return urls.length <= MAX_READ_UNASKED ? urls : [];
}
