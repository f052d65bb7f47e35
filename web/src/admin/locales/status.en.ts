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
  ok_model: "The model answers, and can call tools.",
  ok_credits: "The team uses its own model key, and needs none.",
  ok_database: "Postgres answers, and has every audit event so far.",
  ok_sandbox: "SQL and code both run.",
  ok_services: "None is registered.",
  ok_manifests: "Agents and skills name only what exists.",
  service_ok: "{{service}} answers.",
  service_warning: "{{service}} answers, but nothing proves that requests to it work.",
  service_failing: "{{service}} cannot be reached, has a fault or refuses its credentials.",
  balance: "Credits left: {{balance, number}}.",
  fault_warning: "This needs attention.",
  fault_failing: "This is not working.",
  state_ok: "OK",
  state_warning: "Warning",
  state_unverified: "Unverified",
  state_failing: "Failing",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    status: typeof en;
  }
}
