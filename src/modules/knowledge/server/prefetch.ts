import type { Prefetch } from "../../../core/engine/toolkit.ts";
import { textOf } from "../../../shared/messages.ts";
import { clip } from "../../../shared/text.ts";
import { pastedUrls } from "./web/urls.ts";

const QUERY_CHARS = 400;

const SEARCH = /^\s*(?:search|搜索)\s*[:：]\s*(\S.*)$/is;

/** Reads the addresses that a message pastes, and searches for what follows a leading "search:". */
export const prefetch: Prefetch = (content = "") => {
  const text = textOf(content);
  const query = SEARCH.exec(text)?.[1];
  return [
    ...pastedUrls(text).map((url) => ({ name: "read_url", args: { url } })),
    ...(query ? [{ name: "search_knowledge", args: { query: clip(query, QUERY_CHARS) } }] : []),
  ];
};
