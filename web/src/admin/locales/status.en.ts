const en = {
  status: "Status",
  statusText: "Whether each part that agents depend on works for this team.",
  checkAgain: "Check again",
  part_model: "Model",
  part_credits: "Credits",
  part_database: "Database",
  part_sandbox: "Sandbox",
  part_services: "Service",
  part_manifests: "Agents and skills",
  state_ok: "OK",
  state_warning: "Warning",
  state_failing: "Failing",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    status: typeof en;
  }
}
