const en = {
  health: "Health",
  intro: "Each profile is a set of SQL checks on recorded data. Missing or old data never counts as healthy.",
  sample: "The sample lab's made-up data",
  collected: "Collected {{time}}",
  verdict_failing: "Failing",
  verdict_error: "Could not run",
  verdict_no_data: "Data missing",
  verdict_stale: "Data stale",
  verdict_healthy: "Healthy",
  severity: "Severity",
  severity_critical: "Critical",
  severity_warning: "Warning",
  severity_info: "Info",
  firstRows: "These are the first {{count}}.",
  report: "Download report",
  newProfile: "New profile",
  edit: "Edit {{name}}",
  copy: "Copy {{name}}",
  delete: "Delete {{name}}",
  deleteText: "It is deleted for the whole team. This cannot be undone.",
  editorText: "The checks are tried before they are saved.",
  name: "Name",
  description: "Description",
  maxAge: "Hours until data is stale",
  checkName: "Check",
  sameCheckName: "Give each check a name of its own.",
  sqlHint: "Returns a row for each fault.",
  addCheck: "Add a check",
  removeCheck: "Remove this check",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    health: typeof en;
  }
}
