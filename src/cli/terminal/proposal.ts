import type { PlanSummary, Proposal, WriteGroup } from "../../shared/approvals.ts";
import { plural } from "../../shared/text.ts";
import { shortId } from "../ids.ts";
import { diffLines } from "./diff.ts";
import { indented, type Line, lines } from "./lines.ts";
import { oneLine, plainJson } from "./plain-text.ts";
import { localTime } from "./time.ts";

type Write = Omit<Proposal, "id" | "summary" | "expires_at"> & { summary?: string };

const ACTIONS = { create: "Create", update: "Change", delete: "Delete", other: "Act on" };

function undoLines({ can_undo, undo_note }: Write): Line[] {
  const withNote = (text: string): string => oneLine(`${text} ${undo_note ?? ""}`).trim();
  if (can_undo === undefined) return [];
  if (can_undo) return lines(undo_note ? "yellow" : "none", withNote("It can be undone."));
  if (can_undo === false) return lines("red", withNote("It cannot be undone."));
  return lines("yellow", withNote("Whether it can be undone is known only once it is sent."));
}

export const noteLines = (notes: string[], label = "Note"): Line[] =>
  lines("yellow", ...notes.map((what) => oneLine(`${label}: ${what}`)));

/** The body is always shown, because it is what will be sent even if the diff is wrong. */
export function writeLines(write: Write, body: unknown): Line[] {
  const { service, method, url, summary, target, action = "other", diff, undoes } = write;
  return [
    ...lines("bold", target ? oneLine(`${ACTIONS[action]} ${target}`) : undefined),
    ...lines("yellow", undoes && `This undoes change ${shortId(undoes)}.`),
    ...lines(target ? "none" : "bold", oneLine(`${method} ${url}`)),
    ...lines("none", oneLine([service, summary].filter(Boolean).join(": "))),
    ...lines("none", body !== undefined && `Body: ${plainJson(body)}`),
    ...lines("none", diff.length > 0 ? "Changes:" : "No changed field was found."),
    ...diffLines(diff),
    ...undoLines(write),
    ...noteLines(write.unchecked, "Not checked"),
  ];
}

function groupLine({ text, service, action, can_undo, deferred }: WriteGroup): Line {
  const remarks = [
    service,
    can_undo === false && "cannot be undone",
    can_undo === null && "undo known once sent",
    deferred > 0 && `${deferred.toLocaleString("en")} checked just before sending`,
  ].filter(Boolean);
  const isRisky = action === "delete" || can_undo === false;
  return {
    text: oneLine(`${isRisky ? "!" : "-"} ${text} (${remarks.join("; ")})`),
    style: isRisky ? "red" : "none",
  };
}

/** The server puts the risky groups first. */
export const groupLines = ({ groups }: PlanSummary): Line[] => indented(groups.map(groupLine));

const planLines = ({ summary, undoes, unchecked }: Proposal, plan: PlanSummary): Line[] => [
  ...lines("bold", oneLine(`Plan of ${plural(plan.writes, "write")}: ${summary}`)),
  ...lines("yellow", undoes && `This undoes plan ${shortId(undoes)}.`),
  ...groupLines(plan),
  ...noteLines(unchecked),
];

/** Describes a proposed write, or sums up a plan. */
export const proposalLines = (proposal: Proposal, body: unknown): Line[] => [
  ...(proposal.plan ? planLines(proposal, proposal.plan) : writeLines(proposal, body)),
  ...lines("dim", `Expires ${localTime(proposal.expires_at)}`),
];
