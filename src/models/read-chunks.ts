import { createParser } from "eventsource-parser";
import { formatBytes, LIMITS } from "../api/limits.ts";
import type { Chunk } from "./chunks.ts";
import { ModelFailure } from "./failures.ts";

const notAReply = (): ModelFailure =>
  new ModelFailure(
    "model_error",
    "The model's URL answered with something other than a chat completion. It should be the API's base, which often ends in /v1.",
  );

export const replyTooLong = (): ModelFailure =>
  new ModelFailure(
    "model_error",
    `The model's reply passed the limit of ${formatBytes(LIMITS.modelReplyBytes)} and was stopped.`,
  );

function parseChunk(text: string): Chunk | undefined {
  try {
    const chunk: Chunk | Chunk[] | null = JSON.parse(text);
    return (Array.isArray(chunk) ? chunk[0] : chunk) ?? {};
  } catch {
    return undefined;
  }
}

/**
 * Hands each chunk of a reply to `onChunk`, and says whether the provider marked its end.
 *
 * The `openai` package's own iterator is not used here: it drops the usage in a chunk that has an error,
 * and ends a cut or aborted stream as if it were whole.
 */
export async function readChunks(
  response: Response,
  onActivity: () => void,
  onChunk: (chunk: Chunk) => void,
): Promise<boolean> {
  let ended = false;
  let streamed = false;
  let isClosed = false;
  /** What came since the last event: the whole reply, from a server that ignored `stream`. */
  let unparsed = "";
  const parser = createParser({
    onEvent({ event, data }) {
      streamed = true;
      unparsed = "";
      if (data === "[DONE]") ended = true;
      if (ended || data === "") return;
      const chunk = parseChunk(data);
      // The stream was cut inside its last event.
      if (!chunk && isClosed) return;
      if (!chunk) throw notAReply();
      onChunk(event === "error" && !chunk.error ? { error: chunk } : chunk);
    },
  });

  const decoder = new TextDecoder();
  for await (const bytes of response.body ?? []) {
    onActivity();
    const text = decoder.decode(bytes, { stream: true });
    unparsed += text;
    parser.feed(text);
    if (ended) return true;
    if (unparsed.length > 2 * LIMITS.modelReplyBytes) throw replyTooLong();
  }
  isClosed = true;
  parser.feed("\n\n");
  if (streamed || /^\s*(:|$)/.test(unparsed)) return ended;

  const whole = parseChunk(unparsed);
  if (!whole?.choices && !whole?.error) throw notAReply();
  onChunk(whole);
  return true;
}
