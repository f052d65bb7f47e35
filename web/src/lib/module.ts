import type { TFunction } from "i18next";
import type { LucideIcon } from "lucide-react";
import type { ComponentType, ReactNode } from "react";
import type { PlanSummary } from "../../../src/shared/approvals.ts";
import type { AuditEventType } from "../../../src/shared/audit.ts";
import type { StreamEvent } from "../../../src/shared/client.ts";
import type { JsonObject } from "../../../src/shared/common.ts";
import type { ToolCall } from "../../../src/shared/messages.ts";
import type { SlashCommand } from "../../../src/shared/slash-commands.ts";
import type { Cell } from "../../../src/shared/tables.ts";
import type { Me } from "../../../src/shared/tenants.ts";
import type { ErrorKind } from "./errors.ts";
import type { Upload } from "./upload.ts";

/** Text in the page's language, such as `(t) => t("title", { ns: "notes" })`. */
export type Label = (t: TFunction) => string;

export interface PageEntry {
  /** Under `/app`. The page also gets every path below this one. */
  path: string;
  icon: LucideIcon;
  label: Label;
  /** Wrap it in `lazy`, so that it is loaded when it is first opened. */
  component: ComponentType;
  /** Lower numbers are listed first. A page with none comes last. */
  order?: number;
  /** Goes after the label in the sidebar. */
  badge?: ComponentType;
  /** Has no link in the sidebar. */
  isUnlisted?: boolean;
  /** Opens without signing in. */
  isPublic?: boolean;
  /** Stays open while the team is suspended. */
  whileSuspended?: boolean;
  /** Who is offered the page; everyone by default. The server still checks each request. */
  isFor?(me: Me): boolean;
}

export interface ToolResultProps {
  call: ToolCall;
  result: JsonObject;
}

/** How the chat shows a call of one tool. Without one, it shows the arguments, and the result as a table or JSON. */
export interface ToolView {
  /** The text beside the tool's name. By default it is the first argument. */
  summary?(args: JsonObject, result: JsonObject | undefined): unknown;
  Result?: ComponentType<ToolResultProps>;
  /** Goes under the step while the call is under way. */
  Running?: ComponentType<{ call: ToolCall }>;
  /** Goes under the step, and stays in view while the step is closed. */
  Footer?: ComponentType<ToolResultProps>;
  /** Whether the step starts open. `isNested` says that a sub-agent made the call. */
  startsOpen?(result: JsonObject, isNested: boolean): boolean;
  /** The summary says all that the arguments of a successful call do. A function names the results that say it. */
  hidesArguments?: boolean | ((result: JsonObject) => boolean);
  /** The result's `file` and `files` are offered as downloads. */
  makesFiles?: boolean;
  /** A result that was truncated for the model is fetched in full. */
  needsWholeResult?: boolean;
  /** The tool hands `args.task` to `args.agent`, whose steps are shown inside this one. */
  runsSubAgent?: boolean;
}

export interface ShownTable {
  columns: string[];
  rows: Cell[][];
  resultId?: string;
  /** The query that gave the rows, if one did. */
  sql?: string;
  /** The database that it ran on, if not on the team's tables. */
  service?: string;
}

/** Which of a plan's writes the approver wants sent. */
export interface PlanChoice {
  /** The numbers of the writes not to send. */
  leaveOut: number[];
  /** Absent if this user cannot choose. */
  onLeaveOut?(numbers: number[]): void;
  /** Reports how many writes would be sent. The plan cannot be approved until that is known. */
  onCount(sending: number | undefined): void;
}

/** The places where the core draws modules' components, each with the props that it passes. */
export interface Slots {
  sidebarHeader: object;
  /** In a chat that has no message yet. */
  welcome: object;
  chatHeader: object;
  /** A panel beside the chat. On a narrow screen it replaces the chat for as long as it draws anything. */
  besideChat: { threadId: string | null };
  /** Under the last answer, once it is complete. */
  afterAnswer: object;
  aboveMessageBox: object;
  /** On a file that is attached to the next message. */
  attachmentActions: { upload: Upload };
  /** Under a table in the chat. */
  tableActions: ShownTable;
  /** Beside a query that the user is writing. `name` is the table's, if the query is for all of one. */
  queryActions: { sql: string; name?: string };
  /** In the approval card of a plan. `warnings` is what its dry run could not check, ready to draw. */
  planReview: { planId: string; summary: PlanSummary; warnings: ReactNode; choice: PlanChoice };
  /** In place of that card, once the plan was approved from outside its thread. */
  planOutcome: { planId: string };
  /** Beside an error: a link to where the user can put it right. */
  errorRemedy: { kind: ErrorKind };
}

/** What a module adds to the web app. Its strings are found in its `locales/` folder. */
export interface WebModule {
  pages?: PageEntry[];
  /** Tabs of Settings, with paths under `/settings`. */
  settingsPages?: PageEntry[];
  /** Pages that fill the window and need no sign-in, by path. */
  standalonePages?: Record<string, ComponentType>;
  /** The contract's commands, and by name what the command menu says of each. */
  slashCommands?: { commands: SlashCommand[]; descriptions: Record<string, Label> };
  /** By the tool's name. */
  toolViews?: Record<string, ToolView>;
  /** What the audit page calls each of the module's event types. */
  auditEvents?: Partial<Record<AuditEventType, Label>>;
  slots?: { [Name in keyof Slots]?: ComponentType<Slots[Name]> };
  /** Called when the chat changes to another thread. */
  onThreadChange?(): void;
  /** Called for each event of the open thread's run. `isOurs` is false for a run that this page did not start. */
  onRunEvent?(event: StreamEvent, isOurs: boolean): void;
  /** Added to the `configurable` of each run that the chat starts. */
  runSettings?(): JsonObject;
}

let installed: WebModule[] = [];

/** Called once, before anything is drawn. */
export function installModules(modules: WebModule[]): void {
  installed = modules;
}

/** What the modules give for one registration point, in the order of their list. */
export const registered = <Point extends keyof WebModule>(point: Point): NonNullable<WebModule[Point]>[] =>
  installed.map((module) => module[point]).filter((given) => given != null);

export const pagesFor = (me: Me, pages: PageEntry[]): PageEntry[] =>
  pages
    .filter(({ isFor, whileSuspended }) => (whileSuspended || !me.tenant.suspended) && (isFor?.(me) ?? true))
    .sort((a, b) => (a.order ?? Number.MAX_VALUE) - (b.order ?? Number.MAX_VALUE));
