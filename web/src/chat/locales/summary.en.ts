const en = {
  working: "Summarising earlier messages…",
  complete_one: "1 earlier message was summarised",
  complete_other: "{{count}} earlier messages were summarised",
  partial: "Some earlier turns are missing from the summary",
  failed: "Earlier turns are missing: they could not be summarised",
  failedNotice:
    "Earlier turns are missing from what the model sees, because they could not be summarised. It will be tried again.",
  title: "Summary",
  about: "The model gets this in place of the earlier messages.",
  notes: "Notes",
  notesHint: "Written by the model",
  words: "The user's words",
  shortenedBadge: "Shortened",
  shortened: "{{count}} did not fit whole. Repeat any rule that is not here.",
  changes: "Changes",
  handles: "Results and files",
  leftOut: "{{count}} older left out",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    summary: typeof en;
  }
}
