import type { JsonObject } from "../../shared/common.ts";
import type { Message } from "../../shared/messages.ts";
import type { Outbound } from "../platform/outbound.ts";
import type { ModelConfig } from "./config.ts";
import type { Usage } from "./usage.ts";

export interface ToolDeclaration {
  name: string;
  description: string;
  /** A JSON Schema. */
  parameters: JsonObject;
  /** Its schema comes from a third party, such as an MCP server, so a provider may refuse it. */
  isForeign?: boolean;
}

export interface Prompt {
  system: string;
  messages: Message[];
  tools: ToolDeclaration[];
  maxOutputTokens?: number;
  /** Set after the provider has rejected a request for extended thinking. */
  withoutThinking?: boolean;
}

/** A part of a tool call. Any field can be missing, empty or reused. */
export interface CallPiece {
  index?: number | null;
  id?: string | null;
  name?: string | null;
  args?: string | JsonObject | null;
  /** Fields that the provider expects to get back with the call. */
  extra?: JsonObject | null;
}

/** What one event of a reply says, in the same terms for every API. */
export interface Piece {
  text?: string;
  reasoning?: string;
  calls?: CallPiece[];
  /** In the words of Chat Completions, such as `stop`, `length` or `content_filter`. */
  finishReason?: string;
  usage?: Usage;
  error?: unknown;
}

export interface OpenReply {
  /** Its body is a stream of server-sent events. */
  response: Response;
  /** Reads one event, and puts in `echo` what the provider expects to get back on later turns. */
  read(event: JsonObject, echo: JsonObject): Piece;
}

/** All that is particular to one wire format. */
export type ModelApi = (
  config: ModelConfig,
  send: Outbound,
  prompt: Prompt,
  signal: AbortSignal,
) => Promise<OpenReply>;

/** A field's value if it is a string. A tenant's own server may send any type in any field. */
export const asText = (value: unknown): string => (typeof value === "string" ? value : "");
