const en = {
  field: "Field",
  before: "Before",
  after: "After",
  body: "Sent",
  secretChanges: "A secret changes",
  noValue: "none",
  noDifference: "No changed field was found.",
  unchecked: "Could not be checked",
  expires: "Expires {{time}}",
  expired: "Expired {{time}}",
  locked:
    "Writes to services are locked. Unlocking holds for the whole team, and each write still needs an admin's approval.",
  lockedAskAdmin:
    "Writes to services are locked for this team. An admin can unlock them under Settings, Team.",
  wasLocked: "Nothing was sent, since writes were locked. They are unlocked now, so ask again.",
  unlock: "Unlock writes",
  unlockAndRetry: "Unlock writes and try again",
  openService: "Open the service",
  incomplete: "Incomplete",
  compared: "Compared: {{fields}}",
  noFindings: "The two sides agree.",
  compare_same: "{{total, number}} the same",
  compare_differing: "{{total, number}} differing",
  compare_only_left: "{{total, number}} only on the left",
  compare_only_right: "{{total, number}} only on the right",
  compare_duplicate_keys: "{{total, number}} with a repeated key",
  compare_without_key: "{{total, number}} with no key",
  inboxText:
    "Writes to services wait here for a day. You see each proposal, and not the chat that it came from.",
  ownInboxText: "Your writes to services wait here for an admin, for a day.",
  inboxEmpty: "Nothing is waiting",
  askedBy: "Asked by {{name}}",
  approvedBy: "Approved by {{name}}",
  verdict_success: "Applied: {{request}}",
  verdict_rejected: "Rejected, and nothing was sent: {{request}}",
  verdict_waiting: "Not sent yet, and still waiting: {{request}}",
  verdict_failed: "{{request}}: {{reason}}",
  seeChanges: "See all changes",
  changesTitle: "Writes to services",
  changesText: "Every write that was sent, newest first. An undo needs approval like any other write.",
  noChanges: "No service has been changed yet.",
  status_applied: "Applied",
  status_failed: "Failed",
  status_unknown: "Outcome unknown",
  status_undone: "Undone",
  unknownText: "No clear reply came, and the request was not sent again. Check the service before retrying.",
  readBack: "Read back from the service",
  notReadBack: "Shown as proposed, and not read back",
  wholeTarget: "Whole record",
  undo: "Undo",
  undoTitle: "Undo this change?",
  noInverse: "This change has no inverse request, so it cannot be undone from here.",
  settingsText: "Agents read services freely, and change one only by a diff that an admin approved.",
  enable_api_write: "Unlock writes",
  enable_api_write_hint: "Agents may propose writes to the services that allow them.",
  second_approver: "Require a second approver",
  second_approver_hint:
    "Whoever asked for a write or edited it cannot approve it. A team with one admin needs another.",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    writes: typeof en;
  }
}
