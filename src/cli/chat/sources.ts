import { z } from "zod";
import { Passage } from "../../modules/knowledge/contract/knowledge.ts";
import type { ToolResult } from "../../shared/messages.ts";
import { clip } from "../../shared/text.ts";
import { shortId } from "../ids.ts";
import { oneLine } from "../terminal/plain-text.ts";

const EXCERPT_CHARS = 400;

const Hits = z.array(
  z.object({ link: z.string(), title: z.string().optional(), snippet: z.string().optional() }),
);

export interface Source {
  citation: string;
  excerpt?: string;
}

export function passageSource({ id, title, source, page, text }: Passage): Source {
  const place = [source ?? "note", page && `page ${page}`, shortId(id)].filter(Boolean).join(", ");
  return { citation: `${title} (${place})`, excerpt: text };
}

/** What a search of the web or the knowledge base found. Undefined for any other result. */
export function sourcesOf(result: ToolResult | undefined): Source[] | undefined {
  if (!result?.untrusted) return undefined;
  const hits = Hits.safeParse(result.results).data?.map(({ title, link, snippet }) => ({
    citation: title ? `${title} (${link})` : link,
    excerpt: snippet,
  }));
  return hits ?? Passage.array().safeParse(result.passages).data?.map(passageSource);
}

export function formatSources(sources: Source[]): string {
  const lines = sources.flatMap(({ citation, excerpt }, index) => [
    `${index + 1}. ${oneLine(citation)}`,
    ...(excerpt ? [`   ${clip(oneLine(excerpt), EXCERPT_CHARS)}`] : []),
  ]);
  return lines.join("\n") || "Nothing was found.";
}
