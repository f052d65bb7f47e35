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
  changesText: "Every write that was sent, newest first. An undo needs approval like any other write.",
  noChanges: "No service has been changed yet.",
  status_applied: "Applied",
  status_failed: "Failed",
  status_unknown: "AfterLastTurn unknown",
  status_undone: "Undone",
  unknownText: "No clear reply came, and the request was not sent again. Check the service before retrying.",
  readBack: "Read back from the service",
  notReadBack: "Shown as proposed, and not read back",
  wholeTarget: "Whole record",
  undo: "Undo",
  undoTitle: "Undo this change?",
  noInverse: "This change has no inverse request, so it cannot be undone from here.",
  before: "Before",
  after: "After",
  askedBy: "Asked by {{name}}",
  seeChanges: "See all changes",
  changes: "Changes",
  undoRefused: "This change cannot be undone just now.",
  blocked: "This request was blocked, and nothing was sent.",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    writes: typeof en;
  }
}
