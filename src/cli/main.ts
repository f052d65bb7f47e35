import { CommanderError } from "commander";
import { agentAnswerView } from "./chat/results.ts";
import { type Cli, createCli } from "./cli.ts";
import { addApprovalCommands } from "./commands/approve.ts";
import { addAskCommand } from "./commands/ask.ts";
import { addBackupCommands } from "./commands/backup.ts";
import { addInboxCommands } from "./commands/inbox.ts";
import { addLoginCommands } from "./commands/login.ts";
import { addServeCommand } from "./commands/serve.ts";
import { addThreadCommands } from "./commands/threads.ts";
import { addVersionCommand } from "./commands/version.ts";
import { dispatch } from "./dispatch.ts";
import { EXIT, toCliError } from "./failure.ts";
import { type CliModule, registryOf } from "./module.ts";
import { endQuietlyOnClosedPipe, flushOutput, printError, printJson } from "./terminal/output.ts";

/** The shell's own commands, which come before the modules' in `--help`. */
const FIRST: CliModule = {
  commands: {
    "Getting started": [addServeCommand, addLoginCommands, addVersionCommand],
    Conversations: [addAskCommand, addThreadCommands, addApprovalCommands, addInboxCommands],
  },
  otherNames: {
    start: "serve",
    server: "serve",
    up: "serve",
    auth: "login",
    signin: "login",
    "sign in": "login",
    "sign out": "logout",
    "log in": "login",
    "log out": "logout",
    "auth login": "login",
    "auth logout": "logout",
    "auth status": "whoami",
    chat: "ask",
    history: "threads",
  },
  resultViews: { ask_agent: agentAnswerView },
};

const LAST: CliModule = { commands: { "Running a server": [addBackupCommands] } };

export function assembleCli(modules: CliModule[]): Cli {
  const all = [FIRST, ...modules, LAST];
  const cli = createCli(registryOf(all));
  for (const [heading, adders] of all.flatMap(({ commands = {} }) => Object.entries(commands))) {
    cli.program.commandsGroup(`${heading}:`);
    for (const addCommands of adders) addCommands(cli);
  }
  // Last, or every command added after it would inherit this heading for its own `help`.
  cli.program.commandsGroup("Getting started:").helpCommand(true);
  return cli;
}

function reportFailure(cli: Cli, error: unknown): number {
  if (error instanceof CommanderError && error.exitCode === 0) return EXIT.ok;
  const { code, message, hint, exitCode } = toCliError(error, cli.connection);
  // Commander has printed its own message.
  if (!(error instanceof CommanderError)) printError(message, hint);
  if (cli.options().json) printJson({ status: "error", error: { error: code, message } });
  return exitCode;
}

/** Runs the command that the process was started with, and exits. */
export async function main(modules: CliModule[]): Promise<never> {
  endQuietlyOnClosedPipe();
  const cli = assembleCli(modules);
  try {
    await cli.program.parseAsync(await dispatch(cli, process.argv.slice(2)), { from: "user" });
  } catch (error) {
    process.exitCode = reportFailure(cli, error);
  }
  // An open pipe on stdin or an idle connection must not keep the process alive.
  await flushOutput();
  process.exit();
}
