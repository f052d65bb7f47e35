import { randomUUID } from "node:crypto";
import { AUTO_AGENT } from "../../shared/agents.ts";
import { isOneSlipFrom } from "../../shared/spelling.ts";
import { CliError } from "../failure.ts";
import { findAgent, listAgents } from "../lookup.ts";
import { note } from "../terminal/output.ts";
import { formatTable } from "../terminal/table.ts";
import { type Conversation, isSlashCommand } from "./conversation.ts";

interface LocalCommand {
  usage: string;
  summary: string;
  run(conversation: Conversation, rest: string): Promise<void> | void;
}

async function chooseAgent(conversation: Conversation, name: string): Promise<void> {
  const { client } = conversation;
  if (name === "") {
    const rows = (await listAgents(client)).map(({ id, description }) => [id, description]);
    return note(formatTable(undefined, rows), "none");
  }
  conversation.agent = name === AUTO_AGENT ? undefined : (await findAgent(client, name)).id;
  note(
    conversation.agent
      ? `The next question goes to ${conversation.agent}.`
      : "New threads are routed by their first question.",
  );
}

function startThread(conversation: Conversation): void {
  Object.assign(conversation, { threadId: randomUUID(), threadExists: false, announcedAgent: undefined });
  note("This is a new thread.");
}

function showHelp({ registry }: Conversation): void {
  const rows = [
    ...registry.slashCommands.map(({ usage, example }) => [usage, `such as ${example}`]),
    ...Object.values(LOCAL_COMMANDS).map(({ usage, summary }) => [usage, summary]),
    ["/exit", "leave (or Ctrl-D)"],
    ["Ctrl-C", "cancel the run"],
    ["Up, Down", "earlier questions"],
  ];
  note(formatTable(undefined, rows), "none");
}

const LOCAL_COMMANDS: Record<string, LocalCommand> = {
  "/agent": { usage: "/agent [NAME]", summary: "list the agents, or talk to another", run: chooseAgent },
  "/new": { usage: "/new", summary: "start a new thread", run: startThread },
  "/help": { usage: "/help", summary: "show this", run: showHelp },
};

export const commandNames = ({ registry }: Conversation): string[] => [
  ...registry.slashCommands.map(({ name }) => `/${name}`),
  ...Object.keys(LOCAL_COMMANDS),
  "/exit",
];

export const isExit = (line: string): boolean => /^\/?(exit|quit)$/i.test(line);

/** Runs the line if it is a command that the server does not see, and says whether it was. */
export async function runLocalCommand(conversation: Conversation, line: string): Promise<boolean> {
  const [name] = /^\/\w+(?=\s|$)/.exec(line.toLowerCase()) ?? [];
  if (!name || isSlashCommand(conversation, line)) return false;
  const command = LOCAL_COMMANDS[name];
  if (command) {
    await command.run(conversation, line.slice(name.length).trim());
    return true;
  }
  // A question may well begin with a path, as in "/var is full".
  const meant = commandNames(conversation).find((known) => isOneSlipFrom(name, known));
  if (!meant && line.length > name.length) return false;
  throw new CliError(
    "usage",
    `There is no command ${name}. ${meant ? `Did you mean ${meant}?` : "/help lists them."}`,
  );
}
