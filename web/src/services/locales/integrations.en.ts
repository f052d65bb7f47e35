const en = {
  add: "Add a service",
  connect: "Connect {{title}}",
  connectText: "Signalbox then checks that it answers and takes the credentials.",
  other: "Another API",
  about_other: "Any HTTP API, with or without OpenAPI",
  about_prometheus: "Metrics and their labels",
  about_alertmanager: "Alerts and silences",
  about_kubernetes: "Workloads, events and logs",
  about_netbox: "Devices, sites and addresses",
  about_gitea: "Repositories, issues and files",
  about_github: "Repositories, issues and files. Not tried against the live service",
  untried_github: "This integration was not tried against the live service, only against a stand-in.",
  about_influxdb: "Time series",
  about_postgres: "Read-only SQL",
  about_mysql: "Read-only SQL, also on MariaDB",
  credential_prometheus:
    "Prometheus is open unless its web configuration, or a proxy in front of it, asks for credentials.",
  credential_alertmanager:
    "Alertmanager is open unless its web configuration, or a proxy in front of it, asks for credentials.",
  credential_kubernetes:
    "Run “kubectl create token NAME --duration=2160h” for a service account. The cluster may shorten the 90 days.",
  credential_netbox: "In NetBox, open your user menu, then API Tokens.",
  credential_gitea: "In Gitea, open Settings, then Applications, and generate a token.",
  credential_github: "On GitHub, open Settings, Developer settings, then Personal access tokens.",
  credential_influxdb:
    "Version 1 takes a user made with CREATE USER. Version 2 takes a token from Load Data, API Tokens.",
  credential_postgres: "Make a role that has only LOGIN and SELECT. A superuser is refused.",
  credential_mysql: "Make a user that has only SELECT. One with SUPER or FILE is refused.",
  address_kubernetes:
    "As kubectl cluster-info shows it. A cluster with its own CA needs a connector that is run with --ca.",
  address_github: "For GitHub Enterprise Server, use https://HOST/api/v3.",
  address_database: "Leave the password out. TLS is required unless you add ?sslmode=disable.",
  databaseAccepts: "Write it as {{example}}, with no password.",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    integrations: typeof en;
  }
}
