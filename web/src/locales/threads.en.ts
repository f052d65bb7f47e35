const en = {
  chats: "Chats",
  search: "Search chats",
  today: "Today",
  yesterday: "Yesterday",
  lastWeek: "Previous 7 days",
  earlier: "Earlier",
  untitled: "Untitled chat",
  noChats: "Your chats will appear here.",
  noMatches: "No chat has that in its title.",
  listFailed: "The list could not be updated.",
  status_busy: "Running",
  status_interrupted: "Waiting for approval",
  status_error: "Failed",
  optionsFor: "Options for {{title}}",
  rename: "Rename",
  renameTitle: "Rename chat",
  renameText: "Search finds a chat by its title.",
  title: "Title",
  deleteTitle: "Delete this chat?",
  deleteText: "“{{title}}” and its messages will be deleted for good.",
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
    "Everyone in the team can read it, with its results and later messages, and make a copy. Only you can write in it.",
  unshare: "Stop sharing",
  unshareTitle: "Make this chat private again?",
  unshareText: "Teammates can no longer open it. Copies that they made stay theirs.",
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
