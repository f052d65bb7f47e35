const en = {
  balance: "Balance",
  balanceText: "Pays for calls to the platform's model.",
  emptyText: "The platform's model needs credits, which the operator grants.",
  ownKeyIsFree: "The team is on its own key, which uses no credits.",
  held: "{{amount}} held for calls under way",
  topUp: "Top up",
  spend: "Spend",
  teamSpendText: "The whole team's model calls. Days are in UTC.",
  ownSpendText: "Your own model calls. Days are in UTC.",
  measure: "What the charts show",
  measure_credits: "Credits",
  measure_calls: "Calls",
  measure_tokens: "Tokens",
  byDay: "By day",
  byAgent: "By agent",
  byModel: "By model",
  byMember: "By member",
  noAgent: "Connection tests",
  noSpend: "No model calls in this period",
  noSpendText: "Charts appear once an agent has answered a question.",
  quotas: "Daily quotas",
  quotasText: "They start again at midnight UTC, and apply on your own key too.",
  quota_web_searches: "Web searches",
  quota_sandbox_runs: "Sandbox runs",
  quota_sql_queries: "SQL queries",
  grants: "Grants",
  grant: "Grant",
  noGrants: "No credits have been granted yet.",
  usage: "Usage",
  seeQuotas: "See the quotas",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    usage: typeof en;
  }
}
