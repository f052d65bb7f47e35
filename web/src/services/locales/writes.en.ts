const en = {
  body: "Sent",
  locked:
    "Writes to services are locked. Unlocking holds for the whole team, and each write still needs an admin's approval.",
  lockedAskAdmin:
    "Writes to services are locked for this team. An admin can unlock them under Settings, Team.",
  wasLocked: "Nothing was sent, since writes were locked. They are unlocked now, so ask again.",
  unlock: "Unlock writes",
  unlockAndRetry: "Unlock writes and try again",
  openService: "Open the service",
  approvedBy: "Approved by {{name}}",
  changesTitle: "Writes to services",
  changesText:
    "Every write and plan that was sent, newest first. An undo needs approval like any other write.",
  noChanges: "No service has been changed yet.",
  status_applied: "Applied",
  status_failed: "Failed",
  status_unverified: "Unverified",
  status_unknown: "Outcome unknown",
  status_waiting: "Waiting for approval",
  status_discarded: "Not approved",
  status_applying: "Applying",
  status_stopped: "Stopped",
  status_pending: "Not sent yet",
  status_sending: "Sending",
  status_skipped: "Not sent",
  status_left_out: "Left out",
  status_undone: "Undone",
  failedText: "The service did not make this change.",
  unverifiedText: "The service accepted the request, but nothing showed the change. Check the service.",
  unknownText: "No clear reply came, and the request was not sent again. Check the service before retrying.",
  readBack: "Read back from the service",
  notReadBack: "Shown as proposed, and not read back",
  wholeTarget: "Whole record",
  undo_change: "Undo",
  undo_plan: "Undo the plan",
  undoTitle_change: "Undo this change?",
  undoTitle_plan: "Undo this plan?",
  undoWaits: "An undo is waiting for approval. {{name}} asked for it.",
  reviewUndo: "Review the undo",
  seeApprovals: "See Approvals",
  search: "Search the changes",
  filter_service: "Service",
  filter_status: "Status",
  filter_requested_by: "Asked by",
  any: "Any",
  clearFilters: "Clear",
  noMatch: "No change matches these filters.",
  noInverse: "This change has no inverse request, so it cannot be undone from here.",
  before: "Before",
  after: "After",
  askedBy: "Asked by {{name}}",
  seeChanges: "See all changes",
  changes: "Changes",
  undoRefused_change: "This change cannot be undone just now.",
  undoRefused_plan: "This plan cannot be undone just now.",
  blocked: "This request was blocked, and nothing was sent.",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    writes: typeof en;
  }
}
