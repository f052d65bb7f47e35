import { z } from "zod";
import { defineTool } from "../../../../core/engine/tool.ts";
import { UNTRUSTED } from "../../../../core/engine/untrusted.ts";
import { readText } from "../../../../core/platform/bytes.ts";
import { parseJsonObject } from "../../../../core/platform/json.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { clip } from "../../../../shared/text.ts";

const RESULTS = 8;
const TIMEOUT_MS = 15_000;
const REPLY_BYTES = 1_000_000;

const Text = z
  .string()
  .transform((text) => clip(text, 500))
  .optional()
  .catch(undefined);

const Hit = z.object({
  title: Text,
  link: z.url({ protocol: /^https?$/ }).max(2000),
  snippet: Text,
  date: Text,
});

const SerperReply = z.object({
  organic: z.array(z.unknown()).default([]),
  answerBox: z.object({ answer: Text, snippet: Text }).optional().catch(undefined),
});

function causeOf(status: number, message: unknown): string {
  if (/credits/i.test(String(message))) return "the operator's Serper account has no credit left";
  return status === 401 || status === 403
    ? "Serper refused the operator's key"
    : `Serper answered HTTP ${status}`;
}

export const webSearch = defineTool({
  name: "web_search",
  description:
    "Search the web. Link the sources that you use, and open one with read_url if its snippet is not enough.",
  schema: z.object({ query: z.string().trim().min(1).max(400) }),
  effect: "read",
  isOffered: ({ web }) => web.search !== undefined,
  async run({ query }, { web, spendQuota, signal }) {
    if (!web.search)
      throw new ApiError(
        "not_supported",
        "Web search is not set up. The operator can set SIGNALBOX_SERPER_KEY.",
        { reason: "not_set_up" },
      );
    await spendQuota("web_searches");
    const failed = (cause: string): ApiError => new ApiError("service_error", `The search failed: ${cause}.`);
    const [response, text] = await web
      .search(
        JSON.stringify({ q: query, num: RESULTS }),
        AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
      )
      .then(async (reply) => [reply, await readText(reply, REPLY_BYTES)] as const)
      .catch(() => Promise.reject(failed("Serper cannot be reached")));
    const body = parseJsonObject(text);
    const reply = SerperReply.safeParse(body).data;
    if (!response.ok || !reply)
      throw failed(response.ok ? "the reply was not Serper's" : causeOf(response.status, body?.message));
    const results = reply.organic.flatMap((hit) => Hit.safeParse(hit).data ?? []).slice(0, RESULTS);
    return { ...UNTRUSTED, answer: reply.answerBox?.answer ?? reply.answerBox?.snippet, results };
  },
});
