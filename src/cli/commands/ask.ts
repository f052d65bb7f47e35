import type { Command } from "commander";
import { AUTO_AGENT } from "../../shared/agents.ts";
import type { Client } from "../../shared/client.ts";
import { splitCommand } from "../../shared/slash-commands.ts";
import type { Thread } from "../../shared/threads.ts";
import { openConversation } from "../chat/conversation.ts";
import { converse } from "../chat/interactive.ts";
import { exitCodeOf } from "../chat/report.ts";
import { askQuestion } from "../chat/turn.ts";
import type { Cli } from "../cli.ts";
import { CliError } from "../failure.ts";
import { uploadFiles } from "../files/upload.ts";
import { shortId } from "../ids.ts";
import { commandLine, followUp } from "../invocation.ts";
import { findAgent, findBoard, findThread, recentThreads } from "../lookup.ts";
import { SLASH_COMMANDS } from "../slash-commands.ts";
import { note } from "../terminal/output.ts";
import { readPipedInput, readStdin } from "../terminal/piped-input.ts";
import { keyboard } from "../terminal/prompt.ts";

interface AskOptions {
  agent?: string;
  thread?: string;
  continue?: boolean;
  autoApprove?: boolean;
  enableApiWrite?: boolean;
  stdin?: boolean;
  file?: string[];
  board?: string;
}

const EXAMPLES = `
Examples:
  signalbox                                     start a conversation
  signalbox "which devices run junos?"          ask once
  signalbox "/sql SELECT * FROM netops.devices" run a tool, with no model
  signalbox -f plan.pdf "what changes?"         ask about a file
  tail syslog | signalbox -a netops "why?"      add piped text to the question`;

async function chosenThread(client: Client, options: AskOptions): Promise<Thread | undefined> {
  if (options.thread !== undefined) return findThread(client, options.thread);
  if (!options.continue) return undefined;
  const [latest] = await recentThreads(client, 1);
  if (!latest) throw new CliError("not_found", "You have no thread to continue yet.");
  return findThread(client, latest.thread_id);
}

async function ask(cli: Cli, words: string[], options: AskOptions): Promise<void> {
  const client = cli.client();
  const piped = await (options.stdin ? readStdin() : readPipedInput());
  const question = [words.join(" ").trim(), piped].filter(Boolean).join("\n\n");
  const isInteractive = words.length === 0 && !options.stdin && process.stdin.isTTY && keyboard();
  if (question === "" && !isInteractive) {
    const hint = `Give one as an argument or on stdin, or see ${commandLine("--help")}`;
    throw new CliError("usage", "There is no question to ask.", hint);
  }

  const thread = await chosenThread(client, options);
  const conversation = openConversation(cli, { ...options, threadId: thread?.thread_id });
  if (options.board) conversation.boardId = (await findBoard(client, options.board)).id;
  conversation.attachments = await uploadFiles(client, options.file ?? []);
  if (isInteractive) {
    // A wrong name is better heard of now than after typing a question.
    const { agent = AUTO_AGENT } = options;
    if (agent !== AUTO_AGENT) conversation.agent = (await findAgent(client, agent)).id;
    return converse(conversation, cli.connection, thread);
  }
  const verdict = await askQuestion(conversation, question);
  process.exitCode = exitCodeOf(verdict);
  if (
    verdict.status === "success" &&
    !thread &&
    process.stderr.isTTY &&
    !splitCommand(SLASH_COMMANDS, question)
  )
    note(`To follow up: ${followUp(cli.options(), "--thread", shortId(conversation.threadId))}`);
}

/** `ask` is rarely typed, so its options belong on the first help page too. */
function questionHelp(command: Command): string {
  const width = Math.max(...command.options.map(({ flags }) => flags.length));
  const lines = command.options.map(({ flags, description }) => `  ${flags.padEnd(width)}  ${description}`);
  return `\nOptions for a question:\n${lines.join("\n")}\n${EXAMPLES}`;
}

export function addAskCommand(cli: Cli): void {
  const command = cli.program
    .command("ask [question...]", { isDefault: true })
    .description("ask a question, or start a conversation (the default)")
    .option("-a, --agent <name>", "the agent that answers (default: chosen by the question)")
    .option("-t, --thread <id>", "go on in this thread")
    .option("-c, --continue", "go on in your latest thread")
    .option("-f, --file <path>", "attach a file; repeat it for more", (path, earlier: string[] = []) => [
      ...earlier,
      path,
    ])
    .option("--board <board>", "the board to work on, by its title or id")
    .option("--auto-approve", "run tools unasked, except outside writes and publishing")
    .option(
      "--enable-api-write",
      "unlock writes to services for this run; each still needs approval (admins)",
    )
    .option("--stdin", "wait for piped input however long it takes")
    .action((words: string[], options: AskOptions) => ask(cli, words, options));
  cli.program.addHelpText("after", () => questionHelp(command));
}
