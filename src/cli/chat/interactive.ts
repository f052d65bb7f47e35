import type { Me } from "../../shared/tenants.ts";
import type { Thread } from "../../shared/threads.ts";
import { VERSION } from "../../shared/version.ts";
import type { Connection } from "../connection/find.ts";
import { toCliError } from "../failure.ts";
import { shortId } from "../ids.ts";
import { followUp } from "../invocation.ts";
import { note, printError, styled } from "../terminal/output.ts";
import { oneLine } from "../terminal/plain-text.ts";
import { readLine } from "../terminal/prompt.ts";
import { mayWithdraw, pendingInterrupt } from "./approvals.ts";
import type { Conversation } from "./conversation.ts";
import { openHistory } from "./history.ts";
import { commandNames, isExit, runLocalCommand } from "./interactive-commands.ts";
import { askQuestion, resumeTurn } from "./turn.ts";

function greet({ registry }: Conversation, { tenant, model }: Me, thread: Thread | undefined): void {
  note(oneLine(`Signalbox ${VERSION} · ${tenant.name} · ${model?.model ?? "no model"}`), "bold");
  if (!model)
    note(`No model is set up, so only commands work. Try ${registry.slashCommands[0]?.example}`, "yellow");
  if (thread) note(oneLine(`Going on with "${thread.metadata.title ?? shortId(thread.thread_id)}".`));
  note("Ask a question. /help lists the commands, Ctrl-C cancels a run, Ctrl-D leaves.");
}

/** Yields what the user enters, until they leave. */
async function* entries(completions: string[]): AsyncGenerator<string> {
  const history = openHistory();
  let wasWarned = false;
  for (;;) {
    note("");
    const typed = await readLine(styled(["bold", "cyan"], "› "), {
      history: history.entries,
      completions,
    });
    if (typed.kind === "end") return;
    const wantsOut = typed.kind === "interrupt" && !typed.hadText;
    if (wantsOut && wasWarned) return;
    if (wantsOut) note("Press Ctrl-C again to leave.");
    wasWarned = wantsOut;
    if (typed.kind !== "line") continue;
    for (const line of [typed.text, ...typed.ahead].filter((text) => text.trim() !== "")) {
      if (isExit(line)) return;
      history.add(line);
      yield line;
    }
  }
}

export async function converse(
  conversation: Conversation,
  connection?: Connection,
  thread?: Thread,
): Promise<void> {
  greet(conversation, await conversation.client.request("GET", "/me"), thread);
  // A Ctrl-C that comes just too late for its run must not end the conversation.
  process.on("SIGINT", () => {});
  const reportError = (error: unknown): void => {
    const { message, hint } = toCliError(error, connection);
    printError(message, hint);
  };
  const answer = async (line: string): Promise<void> => {
    if (await runLocalCommand(conversation, line)) return;
    if (await mayWithdraw(conversation)) await askQuestion(conversation, line);
  };

  const waiting = thread && pendingInterrupt(thread);
  if (waiting) await resumeTurn(conversation, waiting).catch(reportError);
  for await (const line of entries(commandNames(conversation))) await answer(line).catch(reportError);
  const { threadExists, threadId, options } = conversation;
  if (threadExists) note(`To go on later: ${followUp(options, "--thread", shortId(threadId))}`);
}
