const en = {
  message: "Message",
  placeholder: "Ask anything, or type / for commands",
  placeholderNoModel: "Type / for commands",
  noModel: "No model",
  send: "Send",
  stop: "Stop",
  commands: "Commands",
  command_sql: "Run a read-only SQL query",
  command_tool: "Call a tool by name",
  readOnly: "You are a viewer here, so you can read but not send messages.",
  yourMessage: "Your message",
  answer: "Answer",
  editMessage: "Edit message",
  editHint: "The chat goes on from here.",
  resend: "Save and send",
  regenerate: "Regenerate",
  cannotBranch: "This message was added together with others, so the chat cannot restart from it.",
  thinking: "Thinking…",
  reasoning: "Reasoning",
  askAgent: "Ask {{agent}}",
  step_running: "Running",
  step_waiting: "Waiting",
  step_success: "Done",
  step_error: "Failed",
  arguments: "Arguments",
  result: "Result",
  rows_one: "{{count, number}} row",
  rows_other: "{{count, number}} rows",
  someRows: "{{shown, number}} of {{total, number}} rows. Sorting covers those loaded.",
  noMoreRows: "The rest of this result was not kept as a table.",
  copyTable: "Copy table",
  stopped: "Stopped.",
  stoppedMidway: "Stopped. The unfinished answer is not saved.",
  unanswered: "This message has no answer.",
  reconnect: "Reconnect",
  jumpToLatest: "Jump to the latest message",
  announceWorking: "The agent is working.",
  announcePaused: "The agent is waiting for your approval.",
  announceDone: "The agent has finished.",
  missing: "Chat not found",
  missingText: "It was deleted, or it belongs to someone else.",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    chat: typeof en;
  }
}
