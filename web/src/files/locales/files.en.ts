const en = {
  title: "Your files",
  text: "What you have uploaded or exported, and what code has written for you.",
  none: "No files yet. Attach one in a chat, or export a table.",
  kind_upload: "Upload",
  kind_export: "Export",
  kind_output: "Sandbox output",
  delete: "Delete {{name}}",
  deleteText: "Chats that mention it can no longer open it. This cannot be undone.",
  download: "Download {{name}}",
  pages_one: "{{count, number}} page",
  pages_other: "{{count, number}} pages",
  readUpTo: "read up to character {{end, number}} of {{total, number}}",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    files: typeof en;
  }
}
