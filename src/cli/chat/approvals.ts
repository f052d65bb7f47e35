import {
  type ActionRequest,
  type ApprovalMode,
  alwaysAsks,
  type Decision,
  type Interrupt,
} from "../../shared/approvals.ts";
import type { Thread } from "../../shared/threads.ts";
import { followUp } from "../invocation.ts";
import { listApprovals } from "../lookup.ts";
import type { Session } from "../module.ts";
import { indented, noteLines } from "../terminal/lines.ts";
import { note, styled } from "../terminal/output.ts";
import { oneLine, plainJson } from "../terminal/plain-text.ts";
import { keyboard, readLine } from "../terminal/prompt.ts";
import { type Conversation, isSlashCommand } from "./conversation.ts";
import { isYes, omittedLines, rejectionIn, reviewLines, teamNoteLines } from "./review.ts";

type Policy = Pick<Conversation, "autoApprove" | "trustedTools">;

export function approvalMode(conversation: Conversation, question: string): ApprovalMode {
  if (conversation.autoApprove) return "auto";
  // A user who types a slash command has already chosen that call, so only a write needs approval.
  return keyboard() && !isSlashCommand(conversation, question) ? "all" : "writes";
}

export const pendingInterrupt = (thread: Thread): Interrupt | undefined =>
  Object.values(thread.interrupts).flat()[0];

export const isPreapproved = (
  { autoApprove, trustedTools }: Policy,
  { name, effect }: ActionRequest,
): boolean => !alwaysAsks(effect) && (autoApprove || trustedTools.has(name));

/** Nothing is cut or stripped from the arguments: the user has to see exactly what would run. */
async function showRequest(session: Session, request: ActionRequest): Promise<void> {
  const { name, args, description, effect, proposal } = request;
  const warning = {
    read: "",
    write: " (changes data)",
    teach: " (changes how the team's agents work)",
    publish: " (shows it to every tenant)",
    external: " (changes an outside service)",
  }[effect];
  note(`? ${oneLine(name)}${warning}`, ["bold", effect === "read" ? "cyan" : "yellow"]);
  if (proposal) noteLines(indented(await reviewLines(session, request)));
  else {
    for (const [field, value] of Object.entries(args))
      note(`  ${oneLine(field)}: ${plainJson(value)}`, "none");
    if (effect !== "read") note(description.replace(/^/gm, "  "), "yellow");
  }
  noteLines(indented([...teamNoteLines(request), ...omittedLines(request)]));
}

/** `undefined` when the user would rather stop the run. */
async function askAbout(policy: Policy & Session, request: ActionRequest): Promise<Decision | undefined> {
  const { name, effect, proposal } = request;
  const offersAlways = !alwaysAsks(effect);
  const choices = `[y]es, [n]o${offersAlways ? ", [a]lways for this tool" : ""}`;
  await showRequest(policy, request);
  if (proposal?.plan && policy.registry.plans) return policy.registry.plans.ask(policy, proposal.id);
  for (;;) {
    const typed = await readLine(
      `  ${styled("bold", effect === "external" ? "Send it?" : "Run it?")} ${choices}: `,
    );
    if (typed.kind !== "line") return undefined;
    const refusal = rejectionIn(typed.text);
    if (refusal) return refusal;
    const isAlways = offersAlways && /^a(lways)?$/i.test(typed.text);
    if (isAlways) policy.trustedTools.add(name);
    if (isAlways || isYes(typed.text)) return { type: "approve" };
    note('  Type one of the letters. "n" may be followed by a reason for the agent.');
  }
}

type Place = Session & Pick<Conversation, "threadId">;

/** Whether a waiting write needs someone else's approval, because this user is no admin or asked for it themselves. */
async function needsAnotherAdmin({ client }: Place, { id, value }: Interrupt): Promise<boolean> {
  if (!value.action_requests.some(({ proposal }) => proposal)) return false;
  return (await listApprovals(client)).some((approval) => approval.id === id && !approval.can_approve);
}

/** A new question withdraws a write that waits in the thread, so the user is asked first. */
export async function mayWithdraw({ client, threadId, threadExists }: Conversation): Promise<boolean> {
  if (!threadExists) return true;
  const [thread] = await client.request("POST", "/threads/search", {
    body: { ids: [threadId], status: "interrupted", select: ["thread_id"] },
  });
  if (!thread || !(await listApprovals(client)).some(({ thread_id }) => thread_id === threadId)) return true;
  note("A write in this thread still waits for approval, and a new question would withdraw it.", "yellow");
  const typed = await readLine("  Withdraw it and send? [y]es, [n]o: ");
  if (typed.kind === "line" && isYes(typed.text)) return true;
  note("Not sent. The write still waits, and /new starts another thread.");
  return false;
}

/** Gives a decision for each waiting call, or "paused" if nobody here can decide, or "cancelled" on Ctrl-C. */
export async function decide(
  policy: Policy & Place,
  interrupt: Interrupt,
): Promise<Decision[] | "paused" | "cancelled"> {
  if (keyboard() && (await needsAnotherAdmin(policy, interrupt))) return "paused";
  const decisions: Decision[] = [];
  for (const request of interrupt.value.action_requests) {
    if (isPreapproved(policy, request)) {
      decisions.push({ type: "approve", tool_call_id: request.tool_call_id });
      continue;
    }
    if (!keyboard()) return "paused";
    const decision = await askAbout(policy, request);
    if (!decision) return "cancelled";
    decisions.push({ ...decision, tool_call_id: request.tool_call_id });
  }
  return decisions;
}

/** Shows what waits, and gives the commands that answer it. */
export async function showPause(place: Place, interrupt: Interrupt) {
  const { options, threadId } = place;
  const isForAnother = await needsAnotherAdmin(place, interrupt);
  // The thread is private, so another admin answers from the inbox.
  const approve_command = isForAnother
    ? followUp({ url: options.url }, "approvals", "approve", interrupt.id)
    : followUp(options, "approve", threadId, interrupt.id);
  const reject_command = followUp(options, "reject", threadId, interrupt.id);
  for (const request of interrupt.value.action_requests) await showRequest(place, request);
  const keyAdvice = options.token ? ", with the same --token" : "";
  if (isForAnother) {
    note("Waiting for an admin other than you, who can approve it in the web app or with:", "bold");
    note(`  ${approve_command}\nTo withdraw it${keyAdvice}:\n  ${reject_command}`, "none");
  } else {
    note(`Waiting for approval. To go on, run one of these${keyAdvice}:`, "bold");
    note(`  ${approve_command}\n  ${reject_command}`, "none");
  }
  if (interrupt.value.action_requests.some(({ proposal }) => proposal?.plan))
    note("To approve only a part of the plan, add --leave-out with the writes' numbers, such as 3,7-9.");
  return { approve_command, reject_command };
}
