const en = {
  title: "Your files",
  text: "What you have uploaded or exported, and what code has written for you.",
  none: "No files yet. Attach one in a chat, or export a table.",
  kind_upload: "Upload",
  kind_export: "Export",
  kind_output: "Sandbox output",
  download: "Download {{name}}",
  delete: "Delete {{name}}",
  deleteText: "Chats that mention it can no longer open it. This cannot be undone.",
  attach: "Attach files",
  attachments: "Attachments",
  dropToAttach: "Drop files to attach them",
  remove: "Remove {{name}}",
  uploading: "Uploading {{name}}",
  tooLarge: "The file is over the limit of {{limit}}.",
  importAsTable: "Import as a table",
  unnamed: "File",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    files: typeof en;
  }
}
