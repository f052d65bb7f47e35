const en = {
  chats: "Chats",
  search: "Search chats",
  today: "Today",
  yesterday: "Yesterday",
  lastWeek: "Previous 7 days",
  earlier: "Earlier",
  untitled: "Untitled chat",
  noChats: "Your chats will appear here.",
  noMatches: "No chat has that text.",
  listFailed: "The list could not be updated.",
  status_busy: "Running",
  status_interrupted: "Waiting for approval",
  status_error: "Failed",
  optionsFor: "Options for {{title}}",
  rename: "Rename",
  renameTitle: "Rename chat",
  renameText: "The title is shown in the list of chats.",
  title: "Title",
  deleteTitle: "Delete this chat?",
  deleteText:
    "“{{title}}” will be deleted for good, with its messages, uploads, outputs and results, except those that a board, a schedule, another of your chats or a teammate’s copy uses. Its questions and answers are erased from the audit log. A run that changed something, or proposed to, keeps its whole record there.",
  readers_unshared:
    "Not shared. Admins can read this chat in the audit log, and owners in the team's export.",
  readers_shared: "Shared. Everyone in the team can read this chat.",
  agent: "Agent",
  defaultAgent: "{{name}} (default)",
  auto: "Auto",
  autoText: "Picks an agent from your first question.",
  autoIsForNew: "For new chats. This one already has its agent.",
  removedAgent: "{{name}} (removed)",
  agentRemoved: "The agent “{{name}}” has been removed. Choose another to go on.",
  continueWith: "Continue with {{name}}",
  share: "Share",
  shared: "Shared",
  shareTitle: "Share this chat with the team?",
  shareText:
    "Everyone in the team will be able to read it, with its files, results and later messages, and to make a copy. Only you can write in it. Admins can already read it in the audit log.",
  unshare: "Stop sharing",
  unshareTitle: "Stop sharing this chat?",
  unshareText:
    "Teammates can no longer open it. Admins can still read it in the audit log. Copies stay with those who made them, along with their files and results.",
  copyLink: "Copy link",
  sharedWithTeam: "Shared with the team",
  sharedBy: "{{name}} shared this chat for reading.",
  copyToContinue: "Copy to continue",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    threads: typeof en;
  }
}
