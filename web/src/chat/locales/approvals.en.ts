const en = {
  title: "Approval needed",
  approve: "Approve",
  approveAll: "Approve all {{total}}",
  edit: "Edit",
  approveEdited: "Approve with changes",
  reject: "Reject",
  change: "Change",
  arguments: "Arguments",
  notAnObject: "The arguments must be a JSON object.",
  reason: "Reason",
  reasonHint: "Optional. The agent reads it.",
  decided_approve: "Approved",
  decided_edit: "Approved with changes",
  decided_reject: "Rejected",
  effect_read: "Reads",
  effect_write: "Changes data",
  effect_teach: "Changes how agents work",
  effect_publish: "Shows it to every team",
  effect_external: "Outside service",
  mode: "Approval mode",
  mode_all: "Ask for every tool",
  mode_writes: "Ask before changes",
  mode_auto: "Auto-approve",
  modeText_all: "Every tool call waits for you, even a read.",
  modeText_writes: "Reads run by themselves. Risky changes wait for you.",
  modeText_auto: "Tools run without asking, even to delete a table. A write to a service still waits.",
  exactRequest: "Exact request",
  proposeEdited: "Propose with changes",
  edited: "Edited",
  editSends: "The edit is checked again and, if it passes, sent with no further diff.",
  editWaits: "The edit is checked again, and then waits for approval.",
  withdrawTitle: "Withdraw the write that is waiting?",
  withdrawText:
    "A write in this chat still waits for approval. A new message withdraws it, and it will not be made. To keep it waiting, ask in another chat.",
  withdrawAndSend: "Withdraw and send",
  waitsForAdmin:
    "This waits for an admin, who sees it under Approvals. It goes on by itself once they decide.",
  waitsForSecond:
    "This waits for a second admin, who neither asked for it nor edited it. It goes on by itself once they decide.",
  field: "Field",
  before: "Before",
  after: "After",
  secretChanges: "A secret changes",
  noValue: "none",
  noDifference: "No changed field was found.",
  unchecked: "Could not be checked",
  expires: "Expires {{time}}",
  expired: "Expired {{time}}",
  inboxText:
    "Writes to services wait here for a day. You see each proposal, and not the chat that it came from.",
  ownInboxText: "Your writes to services wait here for an admin, for a day.",
  inboxEmpty: "Nothing is waiting",
  askedBy: "Asked by {{name}}",
  verdict_success: "Applied: {{request}}",
  verdict_rejected: "Rejected, and nothing was sent: {{request}}",
  verdict_waiting: "Not sent yet, and still waiting: {{request}}",
  seeChanges: "See all changes",
  verdict_failed: "Did not go through: {{request}}",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    approvals: typeof en;
  }
}
