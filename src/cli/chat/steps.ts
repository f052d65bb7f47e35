import type { JsonObject } from "../../shared/common.ts";
import { type ToolMessage, type ToolResult, textOf } from "../../shared/messages.ts";
import { ShownNote } from "../../shared/notes.ts";
import { countHidden, hiddenAt } from "../../shared/secrets/placeholder.ts";
import { shortfallOf } from "../../shared/shortfall.ts";
import { clip, plural } from "../../shared/text.ts";
import type { ResultView } from "../module.ts";
import { oneLine } from "../terminal/plain-text.ts";

const SUMMARY_CHARS = 200;

/** A client can put any text in a thread's tool messages, so this may not be our own JSON. */
export function resultOf({ content, status }: ToolMessage): ToolResult {
  const text = textOf(content);
  try {
    const parsed: ToolResult = JSON.parse(text);
    if (typeof parsed.status === "string") return parsed;
  } catch {
    // Shown as it is, below.
  }
  return status === "error" ? { status, reason: text } : { status, text };
}

export const SHORTFALLS = { cut: "Cut short", unproven: "Not proven complete" };

export function describeCall(name: string, args: JsonObject): string {
  const [first, ...others] = Object.values(args);
  if (first === undefined) return oneLine(name);
  const summary = typeof first === "string" && others.length === 0 ? first : JSON.stringify(args);
  return clip(oneLine(`${name} ${summary}`), SUMMARY_CHARS);
}

export function describeResult(name: string, result: ToolResult, view?: ResultView): string {
  if (result.status === "error" && result.held_back) {
    const titles = ShownNote.array()
      .catch([])
      .parse(result.notes)
      .map(({ title }) => title);
    return clip(
      oneLine(`• ${name}: held back to read the team's notes: ${titles.join(", ")}`),
      SUMMARY_CHARS,
    );
  }
  const own = view?.step?.(name, result);
  if (own) return clip(oneLine(own), 2 * SUMMARY_CHARS);
  if (result.status !== "success") return clip(oneLine(`✗ ${name}: ${result.reason}`), SUMMARY_CHARS);
  const rows = typeof result.row_count === "number" ? `: ${plural(result.row_count, "row")}` : "";
  const remark = typeof result.note === "string" ? `: ${clip(result.note, SUMMARY_CHARS)}` : "";
  const shortfall = shortfallOf(result);
  const because = typeof result.incomplete_because === "string" ? `: ${result.incomplete_because}` : "";
  const label = shortfall
    ? ` (${SHORTFALLS[shortfall].toLowerCase()}${clip(because, 2 * SUMMARY_CHARS)})`
    : "";
  return oneLine(`✓ ${name}${rows}${remark}${label}`);
}

/**
 * Says how many secrets were hidden. `total` is the server's count, which includes any beyond the part of a file
 * in `text`.
 */
export function describeHidden(text: string, total?: unknown): string | undefined {
  const count = Math.max(countHidden(text), Number(total) || 0);
  return count > 0 ? oneLine(`${plural(count, "secret")} hidden: ${hiddenAt(text).join(", ")}`) : undefined;
}
