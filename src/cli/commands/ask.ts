import { type Command, Option } from "commander";
import { AUTO_AGENT } from "../../shared/agents.ts";
import type { Client } from "../../shared/client.ts";
import type { JsonObject } from "../../shared/common.ts";
import type { Thread } from "../../shared/threads.ts";
import { isSlashCommand, openConversation } from "../chat/conversation.ts";
import { converse } from "../chat/interactive.ts";
import { exitCodeOf } from "../chat/report.ts";
import { askQuestion } from "../chat/turn.ts";
import type { Cli } from "../cli.ts";
import { CliError } from "../failure.ts";
import { uploadFiles } from "../files/upload.ts";
import { shortId } from "../ids.ts";
import { commandLine, followUp } from "../invocation.ts";
import { findAgent, findThread, recentThreads } from "../lookup.ts";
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
  /** The values of the modules' options. */
  [name: string]: unknown;
}

const EXAMPLES = {
  signalbox: "start a conversation",
  'signalbox -f plan.pdf "what changes?"': "ask about a file",
};

async function chosenThread(client: Client, options: AskOptions): Promise<Thread | undefined> {
  if (options.thread !== undefined) return findThread(client, options.thread);
  if (!options.continue) return undefined;
  const [latest] = await recentThreads(client, 1);
  if (!latest) throw new CliError("not_found", "You have no thread to continue yet.");
  return findThread(client, latest.thread_id);
}

async function moduleConfig(cli: Cli, options: AskOptions): Promise<JsonObject> {
  const config: JsonObject = {};
  for (const { flags, toConfig } of cli.registry.questionOptions) {
    const typed = options[new Option(flags).attributeName()];
    if (typed) Object.assign(config, await toConfig(cli.client(), String(typed)));
  }
  return config;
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
  conversation.configurable = await moduleConfig(cli, options);
  conversation.attachments = await uploadFiles(client, options.file ?? []);
  if (isInteractive) {
    // Check the agent's name now, before the user has typed a question.
    const { agent = AUTO_AGENT } = options;
    if (agent !== AUTO_AGENT) conversation.agent = (await findAgent(client, agent)).id;
    return converse(conversation, cli.connection, thread);
  }
  const report = await askQuestion(conversation, question);
  process.exitCode = exitCodeOf(report);
  if (
    report.status === "success" &&
    !thread &&
    process.stderr.isTTY &&
    !isSlashCommand(conversation, question)
  )
    note(`To follow up: ${followUp(cli.options(), "--thread", shortId(conversation.threadId))}`);
}

function helpSection(heading: string, rows: [term: string, description: string][]): string {
  const width = Math.max(...rows.map(([term]) => term.length));
  return [`\n${heading}:`, ...rows.map(([term, text]) => `  ${term.padEnd(width)}  ${text}`)].join("\n");
}

/** `ask` is rarely typed, so its options belong on the first help page too. */
const questionHelp = ({ registry }: Cli, { options }: Command): string =>
  [
    helpSection(
      "Options for a question",
      options.map(({ flags, description }) => [flags, description]),
    ),
    helpSection("Examples", Object.entries({ ...EXAMPLES, ...registry.examples })),
  ].join("\n");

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

    .option("--auto-approve", "run tools without asking, except outside writes and publishing")
    .option(
      "--enable-api-write",
      "unlock writes to services for this run; each still needs approval (admins)",
    )
    .option("--stdin", "wait for piped input however long it takes")
    .action((words: string[], options: AskOptions) => ask(cli, words, options));
  for (const { flags, description } of cli.registry.questionOptions) command.option(flags, description);
  cli.program.addHelpText("after", () => questionHelp(cli, command));
}
