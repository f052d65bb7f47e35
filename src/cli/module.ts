import type { Command, OptionValues } from "commander";
import type { Decision } from "../shared/approvals.ts";
import type { Client } from "../shared/client.ts";
import type { JsonObject } from "../shared/common.ts";
import type { Job, JobOutcome } from "../shared/connector-link.ts";
import type { ConnectorOffer } from "../shared/connectors.ts";
import type { ToolResult } from "../shared/messages.ts";
import type { SlashCommand } from "../shared/slash-commands.ts";
import type { Source } from "./chat/sources.ts";
import type { Cli, GlobalOptions } from "./cli.ts";
import type { Line } from "./terminal/lines.ts";

/** All that a module gives the terminal. `src/cli.ts` lists the modules. */
export interface CliModule {
  /** Functions that add commands, by their heading in `--help`. Modules can share a heading. */
  commands?: Record<string, ((cli: Cli) => void)[]>;
  /** What people may type in place of a command, as in `{ tables: "data" }`. They are pointed to the command. */
  otherNames?: Record<string, string>;
  /** Lines for the end of `--help`: a command line, and what it does. */
  examples?: Record<string, string>;
  slashCommands?: SlashCommand[];
  /** By the tool's name. The result of a tool with no view is printed as a table or as JSON. */
  resultViews?: Record<string, ResultView>;
  questionOptions?: QuestionOption[];
  connectorExtensions?: ConnectorExtension[];
  /** Only one module may have this. */
  plans?: PlanHandler;
}

export interface Session {
  client: Client;
  options: GlobalOptions;
  registry: Registry;
}

/** An approval holds only a plan's summary. This reads its writes, and follows it once it is approved. */
export interface PlanHandler {
  /** The writes to show below the summary. */
  preview(session: Session, planId: string): Promise<Line[]>;
  /** Asks at the keyboard. Gives nothing when the user would rather stop the run. */
  ask(session: Session, planId: string): Promise<Decision | undefined>;
  /** Throws if these writes cannot be left out, and says which others go with them. */
  checkLeaveOut(session: Session, planId: string, numbers: number[]): Promise<void>;
  /** Shows progress until the plans have ended, and stops them on Ctrl-C. `approval` is the request that starts them. */
  follow(session: Session, planIds: string[], approval: Promise<unknown>): Promise<FollowedPlans>;
  printEnding(result: ToolResult, options: GlobalOptions): void;
}

export interface FollowedPlans {
  /** One for each plan that was started, with its `plan_id`. */
  results: ToolResult[];
  wasInterrupted: boolean;
}

export interface ResultView {
  /** Prints the result of a slash command that succeeded. */
  print?(result: ToolResult, options: GlobalOptions): void;
  /** Prints what a failed slash command has to show, before its error. */
  printFailure?(result: ToolResult, options: GlobalOptions): void;
  /** Words the line of progress for a result, if "✓ name" or "✗ name: reason" would not be the whole truth. */
  step?(name: string, result: ToolResult): string | undefined;
  /** What the tool found, to be cited after an agent's answer. */
  sources?(result: ToolResult): Source[];
  /** The result's `file` or `files` are saved under `./exports/`. */
  savesFiles?: boolean;
}

/** An option of `signalbox ask` that takes a value. */
export interface QuestionOption {
  flags: string;
  description: string;
  /** Turns the typed value into fields of the run's `config.configurable`. */
  toConfig(client: Client, typed: string): Promise<JsonObject>;
}

/** A kind of job that `signalbox connect` can do, besides forwarding HTTP requests. */
export interface ConnectorExtension {
  /** The option that turns it on, as a usage message shows it. */
  usage: string;
  addOptions(command: Command): void;
  /** Gives nothing if the options do not turn it on. */
  start(options: OptionValues): Promise<JobHandler | undefined>;
}

export interface JobHandler {
  /** What it allows, for the connector's log. */
  summary: string;
  /** What the server is told that it can do. */
  offer: Partial<ConnectorOffer>;
  /** Gives nothing for a job of another kind. */
  perform(job: Job): Promise<JobOutcome> | undefined;
}

/** What the modules have registered, put together. */
export type Registry = Required<Omit<CliModule, "commands" | "plans">> & Pick<CliModule, "plans">;

export const registryOf = (modules: CliModule[]): Registry => ({
  otherNames: Object.assign({}, ...modules.map((module) => module.otherNames)),
  examples: Object.assign({}, ...modules.map((module) => module.examples)),
  slashCommands: modules.flatMap((module) => module.slashCommands ?? []),
  resultViews: Object.assign({}, ...modules.map((module) => module.resultViews)),
  questionOptions: modules.flatMap((module) => module.questionOptions ?? []),
  connectorExtensions: modules.flatMap((module) => module.connectorExtensions ?? []),
  plans: modules.find((module) => module.plans)?.plans,
});
