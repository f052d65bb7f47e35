const en = {
  title: "What would you like to know?",
  text: "Ask about your team's data and network, or start with the sample lab.",
  noModelTitle: "No model is configured yet",
  noModelText:
    "Agents need a model to answer questions. Direct commands work without one: try these on the sample lab.",
  addModelText:
    "Put these in a .env file where the server starts, then restart it. For any other OpenAI-compatible server, set SIGNALBOX_MODEL_URL in place of the provider.",
  setPassword: "Set an email and password to sign in next time",
  askAdmin: "An admin of your team can add one.",
  runTheServer: "Running this server? Set a model for every team",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    welcome: typeof en;
  }
}
