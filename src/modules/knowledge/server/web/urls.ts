import type { Conversation } from "../../../../core/engine/tool.ts";
import { isPrivate } from "../../../../core/platform/addresses.ts";
import { parseJsonObject } from "../../../../core/platform/json.ts";
import { type Message, textOf } from "../../../../shared/messages.ts";

const URL_IN_TEXT = /https?:\/\/[^\s<>"`，。；：！？、（）【】《》“”]+/gi;

const MAX_PREFETCHED = 3;

/** Takes off the sentence's punctuation, and Chinese that follows with no space. `/wiki/北京_(市)` stays whole. */
function trimmed(match: string): string {
  const url = match.replace(/(?<=[a-z0-9])\p{Script=Han}.*$/iu, "").replace(/[.,;:!?'*\]]{1,9}$/, "");
  return /^[^()]*(\([^()]*\)[^()]*)*/.exec(url)?.[0] ?? url;
}

/** Every URL in a text, both as matched and with trailing punctuation removed. */
const urlsIn = (text: string): string[] =>
  (text.match(URL_IN_TEXT) ?? []).flatMap((match) => [match, trimmed(match)]);

/** The public URLs to prefetch. Those in quotes or code are skipped, and so are all of them if there are many. */
export function pastedUrls(text: string): string[] {
  const prose = text.replace(/```.*?(```|$)|`[^`\n]*`|"[^"\n]*"|(?<!\w)'[^'\n]*'/gs, " ");
  const urls = [...new Set((prose.match(URL_IN_TEXT) ?? []).map(trimmed))].filter((given) => {
    const url = URL.parse(given);
    return url?.hostname.includes(".") && !isPrivate(url) && !url.username;
  });
  return urls.length <= MAX_PREFETCHED ? urls : [];
}

function urlsGivenBy(message: Message): unknown[] {
  if (message.type === "human") return urlsIn(textOf(message.content));
  if (message.type !== "tool" || message.status !== "success") return [];
  const { results, url } = parseJsonObject(textOf(message.content)) ?? {};
  if (message.name === "web_search" && Array.isArray(results)) return results.map((result) => result?.link);
  return message.name === "read_url" ? [url] : [];
}

/** Whether the user or a search result gave this address, letter for letter, or it has been read already. */
export const wasGiven = (conversation: Conversation, url: string): boolean =>
  Iterator.from(conversation.messages()).some((message) => urlsGivenBy(message).includes(url));
