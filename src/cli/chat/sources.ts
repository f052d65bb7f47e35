import { clip } from "../../shared/text.ts";
import { oneLine } from "../terminal/plain-text.ts";

const EXCERPT_CHARS = 400;

export interface Source {
  citation: string;
  excerpt?: string;
}

export function formatSources(sources: Source[]): string {
  const lines = sources.flatMap(({ citation, excerpt }, index) => [
    `${index + 1}. ${oneLine(citation)}`,
    ...(excerpt ? [`   ${clip(oneLine(excerpt), EXCERPT_CHARS)}`] : []),
  ]);
  return lines.join("\n") || "Nothing was found.";
}
