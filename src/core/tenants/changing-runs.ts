// Which runs keep their whole record when their thread is deleted. It is read from their events, so it holds for
// those of any release.
import type { AuditEvent } from "../../shared/audit.ts";
import type { JsonObject } from "../../shared/common.ts";
import type { Tools } from "../engine/tool.ts";

const REFUSED = ["blocked", "hard_block"];

/** A write to a service that got as far as a proposal has other events. This finds one that did not. */
function isFailedWrite({ tool, args, status }: JsonObject, tools: Tools): boolean {
  const known = tools.get(String(tool));
  if (status === "success" || (known && !known.external)) return status === "hard_block";
  if (REFUSED.includes(String(status))) return true;
  // A payload that was too long has no `args`.
  const { method = "GET" } = (args ?? { method: "unknown" }) as JsonObject;
  return known !== undefined && !/^(get|head)$/i.test(String(method));
}

/** Whether an event shows that its run changed something, or tried or asked to. */
export function showsChange({ event_type, payload }: AuditEvent, tools: Tools): boolean {
  const tool = tools.get(String(payload.tool));
  const writes = tool !== undefined && tool.effect !== "read";
  switch (event_type) {
    case "write_started":
      return true;
    case "tool_call":
      return writes || isFailedWrite(payload, tools);
    case "approval_requested":
      return writes || "proposal" in payload || ("truncated" in payload && (!tool || "external" in tool));
    default:
      return false;
  }
}

/** One question's runs: the one that it started, those that answered it again, and those after each approval. */
export interface Turn<Item> {
  userId: string | null;
  isChanging: boolean;
  items: Item[];
}

/** Sorts a thread's events, given in order, into turns. */
export class Turns<Item> {
  readonly #byRun = new Map<string | null, Turn<Item>>();
  #paused: Turn<Item> | undefined;
  #latest: Turn<Item> | undefined;

  #turnOf({ run_id, event_type, payload }: AuditEvent): Turn<Item> | undefined {
    const own = this.#byRun.get(run_id);
    if (event_type === "user_input_received") return own;
    if (event_type !== "agent_routed") return own ?? this.#paused;
    if ("question_run_id" in payload) return this.#byRun.get(String(payload.question_run_id)) ?? own;
    // Release 0.1.0 did not record which question a run with no input answers.
    return own ?? this.#latest;
  }

  add(event: AuditEvent, isChanging: boolean, item: Item): void {
    const { run_id, user_id, event_type } = event;
    const turn = this.#turnOf(event) ?? { userId: user_id, isChanging, items: [] };
    // Input that is no question comes before the event that names the question.
    const own = this.#byRun.get(run_id);
    if (own && own !== turn) turn.items.push(...own.items);
    this.#byRun.set(run_id, turn);
    turn.isChanging ||= isChanging;
    turn.items.push(item);
    if (event_type === "agent_routed") this.#latest = turn;
    if (event_type === "approval_requested") this.#paused = turn;
  }

  all(): Turn<Item>[] {
    return [...new Set(this.#byRun.values())];
  }
}
