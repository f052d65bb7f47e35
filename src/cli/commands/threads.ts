import { LIMITS } from "../../api/limits.ts";
import { type Message, textOf } from "../../api/messages.ts";
import { pendingInterrupt, showPause } from "../chat/approvals.ts";
import { describeCall, describeResult, resultOf } from "../chat/steps.ts";
import { type Cli, wholeNumber } from "../cli.ts";
import { shortId } from "../ids.ts";
import { findThread, recentThreads, type ThreadSummary } from "../lookup.ts";
import { formatTable } from "../terminal/table.ts";
import { localTime } from "../terminal/time.ts";

function threadTable(threads: ThreadSummary[]): string {
  if (threads.length === 0) return "No threads.";
  const rows = threads.map(({ thread_id, updated_at, status, metadata }) => [
    shortId(thread_id),
    localTime(updated_at),
    String(metadata.graph_id ?? "-"),
    status === "interrupted" ? "paused" : status,
    String(metadata.title ?? ""),
  ]);
  return formatTable(["THREAD", "UPDATED", "AGENT", "STATUS", "TITLE"], rows);
}

function transcriptLines(message: Message): string[] {
  if (message.type === "tool") return [describeResult(message.name, resultOf(message))];
  const text = textOf(message.content);
  if (message.type !== "ai") return ["", text.replace(/^/gm, message.type === "human" ? "› " : "# ")];
  const calls = message.tool_calls.map(({ name, args }) => `→ ${describeCall(name, args)}`);
  return text === "" ? calls : [text, ...calls];
}

export function addThreadCommands(cli: Cli): void {
  const threads = cli.program.command("threads").description("list, show or delete your threads");

  threads
    .command("list")
    .description("list your threads, latest first")
    .option("-n, --limit <count>", "how many", wholeNumber(1, LIMITS.pageItems), 20)
    .option("--search <text>", "only those with this in the title")
    .action(async ({ limit, search }: { limit: number; search?: string }) => {
      const found = await recentThreads(cli.client(), limit, search);
      cli.show(found, threadTable(found));
    });

  threads
    .command("show <thread>")
    .description("print a thread's messages, and any approval that it waits for")
    .action(async (id: string) => {
      const thread = await findThread(cli.client(), id);
      const transcript = (thread.values.messages ?? []).flatMap(transcriptLines).join("\n").trim();
      cli.show(thread, transcript || "No messages.");
      const interrupt = pendingInterrupt(thread);
      if (interrupt) showPause({ options: cli.options(), threadId: thread.thread_id }, interrupt);
    });

  threads
    .command("delete <thread>")
    .description("delete a thread for good")
    .action(async (id: string) => {
      const client = cli.client();
      const { thread_id } = await findThread(client, id);
      await client.json("DELETE", `/threads/${thread_id}`);
      cli.show({ deleted: thread_id }, `Deleted thread ${thread_id}.`);
    });
}
