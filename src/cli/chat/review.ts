import type { ActionRequest, Decision } from "../../shared/approvals.ts";
import { CliError } from "../failure.ts";
import type { Session } from "../module.ts";
import { type Line, lines } from "../terminal/lines.ts";
import { oneLine } from "../terminal/plain-text.ts";
import { proposalLines } from "../terminal/proposal.ts";

export const omittedLines = ({ omitted = [] }: ActionRequest): Line[] =>
  lines("yellow", ...omitted.map((call) => oneLine(`Refused, and not in this review: ${call}`)));

export const teamNoteLines = ({ notes = [] }: ActionRequest): Line[] =>
  lines(
    "yellow",
    ...notes.map(({ title, text, is_part }) =>
      oneLine(`Team note "${title}"${is_part ? " (in part)" : ""}: ${text}`),
    ),
  );

/** What an approver reads of a write to a service, or of a plan. */
export async function reviewLines(session: Session, { proposal, args }: ActionRequest): Promise<Line[]> {
  if (!proposal) return [];
  const writes = proposal.plan && (await session.registry.plans?.preview(session, proposal.id));
  return [...proposalLines(proposal, args.body), ...(writes ?? [])];
}

/** The rejection that a typed line means, if it is "n" or "no" with or without a reason. */
export function rejectionIn(text: string): Decision | undefined {
  const refusal = /^no?(?:[\s,:]+(.*))?$/i.exec(text);
  return refusal ? { type: "reject", message: refusal[1] || undefined } : undefined;
}

export const isYes = (text: string): boolean => /^y(es)?$/i.test(text);

/** Approves every request. `leaveOut` holds the numbers of writes in the one plan among them. */
export async function approveAll(
  session: Session,
  requests: ActionRequest[],
  leaveOut: number[] | undefined,
): Promise<Decision[]> {
  if (leaveOut) {
    const [plan, ...others] = requests.flatMap(({ proposal }) => (proposal?.plan ? proposal : []));
    if (!plan) throw new CliError("usage", "--leave-out is for a plan, and this approval has none.");
    if (others.length > 0)
      throw new CliError(
        "usage",
        "This approval has several plans, so --leave-out cannot tell which is meant.",
      );
    await session.registry.plans?.checkLeaveOut(session, plan.id, leaveOut);
  }
  return requests.map(({ tool_call_id, proposal }) => ({
    type: "approve",
    tool_call_id,
    leave_out: proposal?.plan && leaveOut,
  }));
}

/** The ids of the plans that these decisions approve. There is a decision for each request, in order. */
export const approvedPlans = (requests: ActionRequest[], decisions: Decision[]): string[] =>
  requests.flatMap(({ proposal }, at) =>
    proposal?.plan && decisions[at]?.type === "approve" ? proposal.id : [],
  );
