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
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    threads: typeof en;
  }
}
