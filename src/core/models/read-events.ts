import { createParser } from "eventsource-parser";
import type { JsonObject } from "../../shared/common.ts";
import { formatBytes, LIMITS } from "../../shared/limits.ts";
import { ModelFailure } from "./failures.ts";

const notAReply = (): ModelFailure =>
  new ModelFailure(
    "model_error",
    "The model's URL answered with something other than a model's reply. It should be the API's base, which often ends in /v1.",
  );

export const replyTooLong = (): ModelFailure =>
  new ModelFailure(
    "model_error",
    `The model's reply passed the limit of ${formatBytes(LIMITS.modelReplyBytes)} and was stopped.`,
  );

function parseEvent(text: string): JsonObject | undefined {
  try {
    const chunk: JsonObject | JsonObject[] | null = JSON.parse(text);
    return (Array.isArray(chunk) ? chunk[0] : chunk) ?? {};
  } catch {
    return undefined;
  }
}

/**
 * Hands each event of a reply to `onData`, and says whether the provider marked its end.
 *
 * The SDKs' own iterators are not used here: they drop the usage in an event that has an error,
 * and end a cut or aborted stream as if it were whole.
 */
export async function readEvents(
  response: Response,
  onActivity: () => void,
  onData: (chunk: JsonObject, chars: number) => void,
): Promise<boolean> {
  let ended = false;
  let streamed = false;
  let isClosed = false;
  /** The text since the last event. From a server that ignored `stream`, this is the whole reply. */
  let unparsed = "";
  const parser = createParser({
    onEvent({ event, data }) {
      streamed = true;
      unparsed = "";
      if (data === "[DONE]") ended = true;
      if (ended || data === "") return;
      const chunk = parseEvent(data);
      // The stream was cut inside its last event.
      if (!chunk && isClosed) return;
      if (!chunk) throw notAReply();
      onData(event === "error" && !chunk.error ? { error: chunk } : chunk, data.length);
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

  const whole = parseEvent(unparsed);
  if (!whole?.choices && !whole?.error) throw notAReply();
  onData(whole, unparsed.length);
  return true;
}
