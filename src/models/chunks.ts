import type { JsonObject } from "../api/common.ts";
import type { ReportedUsage } from "./usage.ts";

// What "OpenAI-compatible" servers really send, which is looser than the `openai` package's types.

export interface ContentPart {
  type?: string;
  text?: string;
  thinking?: string | ContentPart[];
}

export interface CallDelta {
  index?: number | null;
  id?: string | null;
  function?: { name?: string | null; arguments?: string | JsonObject | null } | null;
  extra_content?: JsonObject | null;
}

export interface MessageDelta {
  content?: string | ContentPart[] | null;
  refusal?: string | null;
  reasoning?: string | null;
  reasoning_content?: string | null;
  reasoning_details?: JsonObject[] | null;
  extra_content?: JsonObject | null;
  tool_calls?: CallDelta[] | null;
}

/** A piece of a streamed reply, or a whole reply from a server that ignored `stream`. */
export interface Chunk {
  choices?:
    | {
        delta?: MessageDelta | null;
        message?: MessageDelta;
        finish_reason?: string | null;
        error?: unknown;
      }[]
    | null;
  usage?: ReportedUsage | null;
  x_groq?: { usage?: ReportedUsage };
  error?: unknown;
}
