import { randomUUID } from "node:crypto";
import type { JsonObject } from "../../shared/common.ts";
import type { StoredFile } from "../../shared/files.ts";
import { splitCommand } from "../../shared/slash-commands.ts";
import { type Cli, sessionOf } from "../cli.ts";
import type { Session } from "../module.ts";

/** The state that is kept from one question to the next. */
export interface Conversation extends Session {
  threadId: string;
  /** The server creates a thread with its first run, so leaving before a question leaves no empty thread. */
  threadExists: boolean;
  /** If undefined, the server keeps the thread's agent, or routes a new thread by its question. */
  agent: string | undefined;
  /** The agent whose name was last printed. */
  announcedAgent?: string;
  autoApprove: boolean;
  /** Lifts the team's lock on writes for each run that is started here. */
  enableApiWrite?: boolean;
  /** What the modules' options add to each question's `config.configurable`. */
  configurable: JsonObject;
  /** The files to send with the next question. */
  attachments: StoredFile[];
  /** The tools that the user answered "always" for. */
  trustedTools: Set<string>;
}

export interface ConversationChoices {
  threadId?: string;
  agent?: string;
  autoApprove?: boolean;
  enableApiWrite?: boolean;
}

export function openConversation(
  cli: Cli,
  { threadId, agent, autoApprove, enableApiWrite }: ConversationChoices,
): Conversation {
  return {
    ...sessionOf(cli),
    threadId: threadId ?? randomUUID(),
    threadExists: threadId !== undefined,
    agent,
    autoApprove: autoApprove ?? false,
    enableApiWrite,
    configurable: {},
    attachments: [],
    trustedTools: new Set(),
  };
}

export const isSlashCommand = ({ registry }: Conversation, text: string): boolean =>
  splitCommand(registry.slashCommands, text) !== undefined;
