// Asks the code worker to scan or to run.
import { z } from "zod";
import { logError } from "../../../core/platform/log.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { NO_OUTCOME, TENANT_HEADER } from "../../../shared/code-worker.ts";
import { ApiError } from "../../../shared/errors.ts";
import {
  type CodeOutcome,
  type Finding,
  type Job,
  type Language,
  pack,
  type Scan,
  STOPPED,
  unpack,
} from "../contract/code.ts";
import { CODE_LIMITS } from "../contract/limits.ts";

export type CodeCaller = Workspace & { signal?: AbortSignal };

export const Code = z.string().min(1).max(CODE_LIMITS.codeChars);

const FINDINGS_SHOWN = 10;

/** A job has no effect outside its isolate, so one that is lost can safely be sent again. */
export async function askCodeWorker(
  { code, actor, signal }: CodeCaller,
  path: string,
  body: string | FormData,
): Promise<Response> {
  const request = { method: "POST", headers: { [TENANT_HEADER]: actor.tenantId }, body, signal };
  for (let tries = 0; tries < 2; tries++) {
    const response = await code
      .fetch(`http://code${path}`, request)
      .catch((error: unknown) => new Response(String(error), { status: NO_OUTCOME.lost }));
    signal?.throwIfAborted();
    if (response.ok) return response;
    const detail = await response.text();
    if (response.status === NO_OUTCOME.outOfTime) throw new ApiError("query_stopped", STOPPED.time);
    if (response.status === NO_OUTCOME.busy)
      throw new ApiError(
        "rate_limited",
        "The sandbox is busy with other runs, so this one did not start. Try again.",
      );
    logError("code_sandbox_lost", new Error(detail), { tenant_id: actor.tenantId });
  }
  throw new ApiError(
    "query_stopped",
    "The sandbox went down twice on this code, most likely for lack of memory. Do less at once, or try again.",
  );
}

export const scanCode = async (context: CodeCaller, language: Language, code: string): Promise<Scan> =>
  (await askCodeWorker(context, `/scan/${language}`, code)).json();

export const runCode = async (context: CodeCaller, language: Language, job: Job): Promise<CodeOutcome> =>
  unpack(await askCodeWorker(context, `/run/${language}`, pack(job)));

export function requireValidSyntax({ syntaxError }: Scan): void {
  if (syntaxError)
    throw new ApiError("invalid_request", `Syntax error on line ${syntaxError.line}: ${syntaxError.message}`);
}

/** One sentence for each of the first findings, and a count of the rest. */
export function describeFindings(findings: Finding[]): string[] {
  const shown = findings.slice(0, FINDINGS_SHOWN).map(({ what, line }) => `${what} on line ${line}.`);
  return findings.length > shown.length ? [...shown, `And ${findings.length - shown.length} more.`] : shown;
}
