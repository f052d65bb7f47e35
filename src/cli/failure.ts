import { CommanderError } from "commander";
import { RequestError } from "../shared/client.ts";
import { plural } from "../shared/text.ts";
import type { Connection } from "./connection/find.ts";
import { commandLine } from "./invocation.ts";

export const EXIT = {
  ok: 0,
  failed: 1,
  usage: 2,
  paused: 3,
  unauthorized: 4,
  unreachable: 5,
  noCredits: 6,
  limited: 7,
  cancelled: 130,
} as const;

const EXIT_BY_CODE: Record<string, number> = {
  usage: EXIT.usage,
  unauthorized: EXIT.unauthorized,
  forbidden: EXIT.unauthorized,
  tenant_suspended: EXIT.unauthorized,
  unreachable: EXIT.unreachable,
  insufficient_credits: EXIT.noCredits,
  cap_reached: EXIT.noCredits,
  rate_limited: EXIT.limited,
  quota_exceeded: EXIT.limited,
  cancelled: EXIT.cancelled,
};

export const exitCodeFor = (code: string): number => EXIT_BY_CODE[code] ?? EXIT.failed;

/** A failure that is worded for the user. `code` is one of the server's, or one of those above. */
export class CliError extends Error {
  readonly code: string;
  /** What to do about it. */
  readonly hint: string | undefined;
  readonly exitCode: number;

  constructor(code: string, message: string, hint?: string) {
    super(message);
    this.code = code;
    this.hint = hint;
    this.exitCode = exitCodeFor(code);
  }
}

function waitText(seconds: number): string {
  if (seconds < 120) return plural(seconds, "second");
  return seconds < 7200
    ? plural(Math.ceil(seconds / 60), "minute")
    : plural(Math.ceil(seconds / 3600), "hour");
}

function hintFor(error: RequestError, connection?: Connection): string | undefined {
  const { code, status, requestId, retryAfterSeconds } = error;
  if (status === 429 && retryAfterSeconds) return `Try again in ${waitText(retryAfterSeconds)}.`;
  if (status >= 500 && requestId) return `The server's log has more under request ${requestId}.`;
  if (code === "rate_limited") return "Try again in a minute, or when another run has ended.";
  if (code === "agent_removed")
    return "Name one with --agent, or with /agent in a chat. The thread keeps its history.";
  if (!connection) return undefined;
  if (code === "unreachable")
    return `The address came from ${connection.urlSource}. To start a local server: ${commandLine("serve")}\nIf one was started with --data FOLDER, give this command the same --data.`;
  if (code === "unauthorized") return `The key for ${connection.url} came from ${connection.tokenSource}.`;
  return undefined;
}

export function toCliError(error: unknown, connection?: Connection): CliError {
  if (error instanceof CliError) return error;
  if (error instanceof CommanderError) {
    const lacksCommand = error.code === "commander.help";
    return new CliError("usage", lacksCommand ? "Name a command." : error.message.replace(/^error: /, ""));
  }
  if (error instanceof RequestError && error.code === "thread_busy")
    return new CliError(error.code, "The thread is busy with another run. Try again when that has ended.");
  if (error instanceof RequestError)
    return new CliError(error.code, error.message, hintFor(error, connection));
  if (error instanceof SyntaxError)
    return new CliError("bad_reply", "The reply was not JSON. Is this the address of a Signalbox server?");
  return new CliError("internal", error instanceof Error ? error.message : String(error));
}
