import { byteLength, plural } from "../../../../../shared/text.ts";
import { withParam } from "../../http.ts";
import type { Paging, Reply, Single } from "../../integration.ts";
import { absoluteTime } from "../../times.ts";

const TAIL_LINES = 200;

const BOUNDS = ["tailLines", "sinceSeconds", "sinceTime", "limitBytes"];

/** Asks for the tail, unless the caller set a bound or wants everything. */
export function logUrl(given: URL, now: number, pageSize: number): URL {
  const since = given.searchParams.get("sinceTime");
  const time = absoluteTime(since, now);
  if (time !== since) {
    // Seconds count from the node's own clock, which need not agree with ours.
    const url = withParam(
      given,
      "sinceSeconds",
      Math.max(Math.ceil((now - Date.parse(String(time))) / 1000), 1),
    );
    url.searchParams.delete("sinceTime");
    return url;
  }
  const isBounded = pageSize === -1 || BOUNDS.some((name) => given.searchParams.has(name));
  return isBounded ? given : withParam(given, "tailLines", pageSize || TAIL_LINES);
}

const linesOf = (text: string): string[] => (text ? text.replace(/\n$/, "").split("\n") : []);

export const logRows = (text: string): Single => ({ value: linesOf(text).join("\n") });

export function logPaging({ url: { searchParams }, text }: Reply): Paging {
  const reaches = (name: string, amount: number): boolean =>
    amount >= Number(searchParams.get(name) ?? Infinity);
  const lines = linesOf(text).length;
  if (reaches("limitBytes", byteLength(text)))
    return { state: "cut", because: "The log stops at limitBytes." };
  if (!reaches("tailLines", lines)) return { state: "last" };
  return {
    state: "cut",
    because: `This is only the tail of the log: its last ${plural(lines, "line")}. For more, raise tailLines, or use page_size -1 without it.`,
  };
}
