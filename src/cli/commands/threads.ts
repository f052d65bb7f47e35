import { orderBy } from "es-toolkit";
import { cutFields } from "../../shared/cut-answers.ts";
import { LIMITS } from "../../shared/limits.ts";
import { type Message, textOf } from "../../shared/messages.ts";
import { describeSummary } from "../../shared/summaries.ts";
import { wholeNumber } from "../arguments.ts";
import { pendingInterrupt, showPause } from "../chat/approvals.ts";
import { describeCall, describeResult, resultOf } from "../chat/steps.ts";
import { formatSummary } from "../chat/summary.ts";
import { type Cli, sessionOf } from "../cli.ts";
import { shortId } from "../ids.ts";
import { followUp } from "../invocation.ts";
import { findThread, memberNames, type NameOf, recentThreads, type ThreadSummary } from "../lookup.ts";
import type { Registry } from "../module.ts";
import { oneLine } from "../terminal/plain-text.ts";
import { formatTable } from "../terminal/table.ts";
import { localTime } from "../terminal/time.ts";

const WHAT_STAYS =
  "Runs that changed something, or proposed to, keep their whole record in the audit log. Files and results that a board, a schedule, another of your threads or a teammate's copy uses stay too.";

function threadTable(threads: ThreadSummary[], nameOf?: NameOf): string {
  if (threads.length === 0) return "No threads.";
  const hasSnippets = threads.some(({ snippet }) => snippet);
  const rows = threads.map(({ thread_id, user_id, shared, updated_at, status, metadata, snippet = "" }) => [
    shortId(thread_id),
    localTime(updated_at),
    String(metadata.graph_id ?? "-"),
    nameOf ? nameOf(user_id) : shared ? "yes" : "no",
    status === "interrupted" ? "paused" : status,
    String(metadata.title ?? ""),
    ...(hasSnippets ? [snippet] : []),
  ]);
  return formatTable(
    [
      "THREAD",
      "UPDATED",
      "AGENT",
      nameOf ? "SHARED BY" : "SHARED",
      "STATUS",
      "TITLE",
      ...(hasSnippets ? ["MATCH"] : []),
    ],
    rows,
  );
}

/** Not a table, which would leave the snippet little room. */
function matchList(threads: ThreadSummary[]): string {
  const entries = threads.map(({ thread_id, updated_at, shared, metadata, snippet }) => {
    const heading = [shortId(thread_id), localTime(updated_at), shared && "(shared)", metadata.title];
    return oneLine(heading.filter(Boolean).join("  ")) + (snippet ? `\n  ${oneLine(snippet)}` : "");
  });
  return entries.join("\n") || "No thread has that text.";
}

function transcriptLines(message: Message, { resultViews }: Registry): string[] {
  if (message.type === "tool")
    return [describeResult(message.name, resultOf(message), resultViews[message.name])];
  const blocks = typeof message.content === "string" ? [] : message.content;
  const files = blocks.flatMap((block) => (block.type === "file" ? `[${block.name ?? "file"}]` : []));
  const text = [textOf(message.content), ...files].join(" ");
  if (message.type !== "ai") return ["", text.replace(/^/gm, message.type === "human" ? "› " : "# ")];
  const calls = message.tool_calls.map(({ name, args }) => `→ ${describeCall(name, args)}`);
  const { incomplete_because } = cutFields(message);
  return [...(text ? [text] : []), ...calls, ...(incomplete_because ? [`(${incomplete_because})`] : [])];
}

export function addThreadCommands(cli: Cli): void {
  const threads = cli.program
    .command("threads")
    .description("list, search, show, share or delete your threads");

  threads
    .command("list")
    .description("list your threads, latest first")
    .option("-n, --limit <count>", "how many", wholeNumber(1, LIMITS.pageItems), 20)
    .option("--search <text>", "only those with this in the title or a message")
    .option("--shared", "those that teammates have shared, in place of your own")
    .action(async ({ limit, search, shared }: { limit: number; search?: string; shared?: boolean }) => {
      const client = cli.client();
      const found = await recentThreads(client, limit, { query: search, scope: shared ? "shared" : "mine" });
      cli.show(found, threadTable(found, shared ? await memberNames(client) : undefined));
    });

  threads
    .command("search <text...>")
    .description("find your threads, and shared ones, by their title or a message")
    .option("-n, --limit <count>", "how many", wholeNumber(1, LIMITS.pageItems), 20)
    .action(async (words: string[], { limit }: { limit: number }) => {
      const query = words.join(" ");
      const lists = await Promise.all(
        (["mine", "shared"] as const).map((scope) => recentThreads(cli.client(), limit, { query, scope })),
      );
      const found = orderBy(lists.flat(), ["updated_at"], ["desc"]).slice(0, limit);
      cli.show(found, matchList(found));
    });

  threads
    .command("show <thread>")
    .description("print a thread's messages, and any approval that it waits for")
    .action(async (id: string) => {
      const thread = await findThread(cli.client(), id);
      const { messages = [], summary } = thread.values;
      const command = followUp(cli.options(), "threads", "summary", shortId(thread.thread_id));
      const transcript = messages
        .flatMap((message) => [
          ...transcriptLines(message, cli.registry),
          ...(message.id === summary?.last_message_id
            ? ["", `(${describeSummary(summary)} To read it: ${command})`]
            : []),
        ])
        .join("\n")
        .trim();
      cli.show(thread, transcript || "No messages.");
      const interrupt = pendingInterrupt(thread);
      if (interrupt) await showPause({ ...sessionOf(cli), threadId: thread.thread_id }, interrupt);
    });

  threads
    .command("summary <thread>")
    .description("print what the model gets in place of a long thread's first messages")
    .action(async (id: string) => {
      const { summary } = (await findThread(cli.client(), id)).values;
      cli.show(
        { summary: summary ?? null },
        summary ? formatSummary(summary) : "This thread has needed no summary.",
      );
    });

  async function setSharing(id: string, method: "PUT" | "DELETE", outcome: string): Promise<void> {
    const client = cli.client();
    const { thread_id } = await findThread(client, id);
    const { shared } = await client.request(method, "/threads/{thread_id}/share", { params: { thread_id } });
    cli.show({ thread_id, shared }, `Thread ${thread_id} ${outcome}.`);
  }

  threads
    .command("share <thread>")
    .description("let everyone in the team read a thread")
    .action((id: string) => setSharing(id, "PUT", "can now be read by the whole team"));

  threads
    .command("unshare <thread>")
    .description("stop sharing a thread")
    .action((id: string) =>
      setSharing(id, "DELETE", "is no longer shared. Admins can still read it in the audit log"),
    );

  threads
    .command("delete <thread>")
    .description("delete a thread, its files and results, and its text in the audit log")
    .action(async (id: string) => {
      const client = cli.client();
      const { thread_id } = await findThread(client, id);
      await client.request("DELETE", "/threads/{thread_id}", { params: { thread_id } });
      cli.show({ deleted: thread_id }, `Deleted thread ${thread_id}. ${WHAT_STAYS}`);
    });
}
