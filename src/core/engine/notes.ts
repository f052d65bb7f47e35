// Has a model read the team's notes before it proposes a write. They are shown as early as they can be found: with
// the message or the task, and then with a thing that was read. A write is held back only for those that both missed.
import { unescape as unescapeUrl } from "node:querystring";
import { isPlainObject, uniqBy, withTimeout } from "es-toolkit";
import type { JsonObject } from "../../shared/common.ts";
import { ApiError } from "../../shared/errors.ts";
import { type Message, modelTextOf, type TurnContext } from "../../shared/messages.ts";
import { ABOUT_NOTES, type ShownNote } from "../../shared/notes.ts";
import { logError } from "../platform/log.ts";
import type { RunContext, Scope } from "./run.ts";
import type { Prepared, WriteOutline } from "./tool.ts";
import type { Subject } from "./toolkit.ts";
import { planWithin } from "./visible-context.ts";

/** Of a long message, the two ends say what is wanted. The middle is mostly pasted material. */
const END_CHARS = 2000;

const EARLY_WAIT_MS = 2000;

/** The end of `id`, `ticket_id` or `issueNumber`. NetBox has `vid`, and GitLab `iid`. */
const ID_SUFFIX = /(^[iv]|_)?(id|number)s?$/i;

type Team = Pick<RunContext, "catalog" | "toolkit" | "workspace">;

/** The write looks again, so a search that fails or is slow here must not hold up the answer. */
async function findEarly({ catalog, toolkit, workspace }: Team, subject: Subject): Promise<ShownNote[]> {
  if (!catalog.hasNotes) return [];
  try {
    return await withTimeout(() => toolkit.findNotes(workspace, subject), EARLY_WAIT_MS);
  } catch (error) {
    logError("notes_not_searched", error);
    return [];
  }
}

/** Adds the notes that bear on a message or a task. A sub-agent keeps those that came with the user's message. */
export async function withNotes(
  team: Team,
  turn: TurnContext | undefined,
  message: string,
): Promise<TurnContext | undefined> {
  if (!turn) return undefined;
  const text =
    message.length > 2 * END_CHARS ? [message.slice(0, END_CHARS), message.slice(-END_CHARS)] : [message];
  const found = await findEarly(team, { text });
  if (found.length === 0) return turn;
  return { ...turn, notes: uniqBy([...found, ...(turn.notes ?? [])], ({ id }) => id) };
}

function wordsIn(value: unknown): string[] {
  if (typeof value === "string" || typeof value === "number") return [String(value)];
  if (Array.isArray(value)) return value.flatMap(wordsIn);
  return Object.entries(value ?? {}).flatMap(([name, field]) => [name, ...wordsIn(field)]);
}

/** A message as JSON text, in which a tool's result already is. */
function jsonOf(message: Message): string {
  if (message.type === "tool") return modelTextOf(message);
  if (message.type === "ai") return JSON.stringify(message.tool_calls);
  return message.type === "human" ? JSON.stringify(message.response_metadata.context?.notes ?? []) : "";
}

/**
 * What the model had before it when it chose this step's calls: no result that has shrunk, and nothing that was folded.
 * The step before always counts, or in a tiny window a write could be held back for ever.
 */
function inView(run: RunContext, scope: Scope): Message[] {
  const { contextTokens, safeTokens = contextTokens } = run.model.window;
  const fit = planWithin(run, scope, safeTokens)?.fit;
  const lastSteps: Message[] = [];
  for (const { message } of run.transcript(scope).newestFirst()) {
    if (lastSteps.push(message) > 1 && message.type !== "tool") break;
  }
  return [...(fit && "messages" in fit ? fit.messages : []), ...lastSteps];
}

/** It goes by the words, so a note that the agent searched for or saved counts, and one that has changed since does not. */
function unread(run: RunContext, scope: Scope, notes: ShownNote[]): ShownNote[] {
  if (notes.length === 0) return [];
  const seen = inView(run, scope).map(jsonOf);
  const isIn = (json: string, words: string): boolean => json.includes(JSON.stringify(words).slice(1, -1));
  return notes.filter(({ title, text }) => !seen.some((json) => isIn(json, title) && isIn(json, text)));
}

/** A read of one thing often leads to a write to it. A list would bring the notes of all that it lists. */
export async function withNotesOnRead(
  run: RunContext,
  scope: Scope,
  result: JsonObject,
): Promise<JsonObject> {
  if (!run.catalog.hasNotes || typeof result.data !== "object" || Number(result.row_count ?? 1) !== 1)
    return result;
  const text = [wordsIn(result.data).join("\n").slice(0, END_CHARS)];
  const notes = unread(run, scope, await findEarly(run, { text, needsName: true }));
  if (notes.length === 0) return result;
  const shown = { about_notes: ABOUT_NOTES, notes };
  return {
    ...shown,
    ...result,
    ...(isPlainObject(result.for_model) && { for_model: { ...shown, ...result.for_model } }),
  };
}

/** The host says nothing of the target. A tool's name on an MCP server is in the fragment. */
const pathOf = (url: string): string => unescapeUrl(url.replace(/^\w+:\/\/[^/?#]*/, ""));

/** "device #1, db-1" ends in a name, and "issue #44, Fix the login" in a title, which says less. */
const withoutTitle = (target: string): string => target.replace(/, \S+ .*/s, "");

export function subjectOfWrite(args: JsonObject, { proposal, writes }: Prepared): Subject {
  const all: WriteOutline[] = writes ?? [proposal];
  const numbers = all
    .flatMap(({ diff }) => diff)
    .flatMap(({ field, before, after }) =>
      [before, after]
        .flat()
        .flatMap((value) => (typeof value === "object" ? [] : String(value)))
        .filter((value) => /^\d+$/.test(value))
        .map((number) => ({
          kind: field.replace(ID_SUFFIX, ""),
          number,
        })),
    );
  return {
    targets: all.flatMap(({ url, target, action }) => [
      pathOf(url),
      // With no dry run, any argument may be the target.
      ...(target ? [withoutTitle(target)] : wordsIn(Object.values(args))),
      action === "create" || action === "delete" ? action : "",
    ]),
    services: all.map(({ service }) => service),
    ids: numbers.flatMap(({ kind, number }) => (kind ? [] : number)),
    text: [
      proposal.summary,
      ...numbers.map(({ kind, number }) => `${kind} ${number}`),
      ...all.flatMap(({ target = "", diff }) => [
        target,
        ...diff.flatMap((change) => wordsIn(Object.values(change))),
      ]),
      ...wordsIn([args.body, args.params]),
    ],
  };
}

/** For a call that changes the team's own data. */
export const subjectOfCall = (tool: string, args: JsonObject): Subject => ({
  targets: wordsIn(Object.values(args)),
  text: [tool.replaceAll("_", " ")],
});

/** Sends a call back to the model that made it, along with the notes that it had not read. */
export class UnreadNotes extends ApiError {
  readonly shown: JsonObject;

  constructor(notes: ShownNote[]) {
    super(
      "conflict",
      "Not proposed yet: the team has notes that bear on it. Read them, and if the call still stands, make it again.",
    );
    this.shown = { held_back: true, about_notes: ABOUT_NOTES, notes };
  }
}

/**
 * The notes that bear on a call, for its approver. If a model chose the call without having read them all, it throws
 * `UnreadNotes`. This search is always made, since the team's first note may be newer than the run.
 */
export async function requireNotesRead(
  run: RunContext,
  scope: Scope,
  subject: Subject,
  isPersonsChoice: boolean,
): Promise<ShownNote[] | undefined> {
  const notes = await run.toolkit.findNotes(run.workspace, subject);
  if (notes.length === 0) return undefined;
  const missed = isPersonsChoice ? [] : unread(run, scope, notes);
  if (missed.length > 0) throw new UnreadNotes(missed);
  return notes;
}
