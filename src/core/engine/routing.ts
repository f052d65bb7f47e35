import { escapeRegExp, sumBy } from "es-toolkit";
import { DEFAULT_AGENT } from "../../shared/agents.ts";
import type { Agent } from "./agents.ts";

/** Only the start is read for routing, since what follows is mostly pasted material. */
const CHARS_READ = 2000;

const normalise = (text: string): string => text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ");

/** Latin keywords match whole words and their plurals. Chinese has no spaces, so it matches anywhere. */
function mentions(text: string, keyword: string): boolean {
  const before = /^\w/.test(keyword) ? "(?<![a-z0-9])" : "";
  const after = /\w$/.test(keyword) ? "(?:e?s)?(?![a-z0-9])" : "";
  return new RegExp(before + escapeRegExp(keyword) + after).test(text);
}

/**
 * A route needs a phrase, or two keywords, for every so many words. That keeps one stray word from routing a long
 * message.
 */
const WORDS_PER_PHRASE = 20;
const PHRASE = 2;

export type Route =
  | { reason: "keywords"; agentId: string; keywords: string[] }
  | { reason: "service"; agentId: string; service: string }
  | { reason: "tie"; agentId: string; agents: string[] };

function byKeywords(agents: Agent[], text: string, least = 0): Route | undefined {
  const question = normalise(text);
  const scored = agents.map(({ id, route_keywords }) => {
    const keywords = route_keywords.filter((keyword) => mentions(question, normalise(keyword)));
    return { id, keywords, score: sumBy(keywords, weightOf) };
  });
  const most = Math.max(...scored.map(({ score }) => score));
  const [best, ...equal] = scored.filter(({ score }) => score === most);
  const needed = Math.max(least, Math.floor(weightOf(question) / WORDS_PER_PHRASE) * PHRASE);
  if (!best?.keywords.length || most < needed) return undefined;
  if (equal.length > 0)
    return { reason: "tie", agentId: DEFAULT_AGENT, agents: [best, ...equal].map(({ id }) => id) };
  return { reason: "keywords", agentId: best.id, keywords: best.keywords };
}

export function servicesNamed(services: string[], text: string): string[] {
  const start = normalise(text.trim().slice(0, CHARS_READ));
  return services.filter((name) => mentions(start, normalise(name)));
}

/** Who should take a new question, if its words say. Core has the widest reach, so it takes what is in doubt. */
export function routeQuestion(agents: Agent[], services: string[], text: string): Route | undefined {
  const start = text.trim().slice(0, CHARS_READ);
  const [service] = servicesNamed(services, text);
  if (service) return { reason: "service", agentId: DEFAULT_AGENT, service };
  // A short request above pasted material is judged by itself.
  const [firstLine = ""] = start.split("\n");
  return byKeywords(agents, start) ?? byKeywords(agents, firstLine, PHRASE);
}

/** A phrase says more than a word. Two Chinese characters count as a word. */
function weightOf(text: string): number {
  return (text.match(/\w+/g)?.length ?? 0) + (text.match(/\p{Script=Han}/gu)?.length ?? 0) / 2;
}
