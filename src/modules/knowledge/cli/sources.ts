import { z } from "zod";
import { formatSources, type Source } from "../../../cli/chat/sources.ts";
import { shortId } from "../../../cli/ids.ts";
import type { ResultView } from "../../../cli/module.ts";
import { print } from "../../../cli/terminal/output.ts";
import type { ToolResult } from "../../../shared/messages.ts";
import { Passage } from "../contract/knowledge.ts";

const Hit = z.object({ link: z.string(), title: z.string().optional(), snippet: z.string().optional() });

const hitSource = ({ title, link, snippet }: z.infer<typeof Hit>): Source => ({
  citation: title ? `${title} (${link})` : link,
  excerpt: snippet,
});

export function passageSource({ id, title, source, page, text }: Passage): Source {
  const place = [source ?? "note", page && `page ${page}`, shortId(id)].filter(Boolean).join(", ");
  return { citation: `${title} (${place})`, excerpt: text };
}

const searchView = (sources: (result: ToolResult) => Source[]): ResultView => ({
  sources,
  print: (result) => print([result.answer, formatSources(sources(result))].filter(Boolean).join("\n\n")),
});

export const webSearchView = searchView(
  ({ results }) => Hit.array().safeParse(results).data?.map(hitSource) ?? [],
);

export const knowledgeSearchView = searchView(
  ({ passages }) => Passage.array().safeParse(passages).data?.map(passageSource) ?? [],
);
