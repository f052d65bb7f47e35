const en = {
  download: "Download {{name}}",
  attach: "Attach files",
  attachments: "Attachments",
  dropToAttach: "Drop files to attach them",
  remove: "Remove {{name}}",
  uploading: "Uploading {{name}}",
  unnamed: "File",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    attachments: typeof en;
  }
}
