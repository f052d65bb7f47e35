import { attempt } from "es-toolkit";
import { createParser } from "eventsource-parser";

/**
 * A connector passes on whole replies, and an MCP server may hold its event stream open after it has answered. The
 * function returned here takes each piece of a reply, and says whether a JSON-RPC answer or request has come.
 */
export function watchForAnswer(contentType: string | undefined): (piece: Uint8Array) => boolean {
  if (!/^text\/event-stream\b/i.test(contentType ?? "")) return () => false;
  let hasCome = false;
  const decoder = new TextDecoder();
  const parser = createParser({
    onEvent({ data }) {
      const [, message] = attempt(() => JSON.parse(data));
      hasCome ||= message?.jsonrpc === "2.0" && message.id !== undefined;
    },
  });
  return (piece) => {
    parser.feed(decoder.decode(piece, { stream: true }));
    return hasCome;
  };
}
