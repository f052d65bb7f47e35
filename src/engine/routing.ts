import { escapeRegExp, maxBy, sumBy } from "es-toolkit";
import type { Agent } from "./agents.ts";

/** A question states its subject early, and what follows is mostly pasted material. */
const CHARS_READ = 2000;

const normalise = (text: string): string => text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ");

/** Latin keywords match whole words and their plurals. Chinese has no spaces, so it matches anywhere. */
function mentions(text: string, keyword: string): boolean {
  const before = /^\w/.test(keyword) ? "(?<![a-z0-9])" : "";
  const after = /\w$/.test(keyword) ? "(?:e?s)?(?![a-z0-9])" : "";
  return new RegExp(before + escapeRegExp(keyword) + after).test(text);
}

export interface Route {
  agent: Agent;
  keywords: string[];
}

/** The agent whose keywords cover most of the text. The earlier agent wins a tie. */
export function routeByKeywords(agents: Agent[], text: string): Route | undefined {
  const question = normalise(text.slice(0, CHARS_READ));
  const routes = agents
    .map((agent) => ({
      agent,
      keywords: agent.route_keywords.filter((keyword) => mentions(question, normalise(keyword))),
    }))
    .filter(({ keywords }) => keywords.length > 0);
  return maxBy(routes, ({ keywords }) => sumBy(keywords, weightOf));
}

/** A phrase says more than a word. Two Chinese characters count as a word. */
function weightOf(keyword: string): number {
  return (keyword.match(/\w+/g)?.length ?? 0) + (keyword.match(/\p{Script=Han}/gu)?.length ?? 0) / 2;
}
