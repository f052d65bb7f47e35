const en = {
  inUse: "Model in use",
  none: "No model",
  source_tenant: "Own key",
  source_platform: "Platform",
  sourceText_tenant: "Calls go to your provider and use no credits.",
  sourceText_platform: "Calls are paid for with the team's credits.",
  sourceText_none: "Add a key below, and the agents can answer questions.",
  removeTitle: "Remove the team's own model?",
  removeText: "The key is forgotten. Calls go to the platform's model, if there is one, and use credits.",
  ownKey: "Bring your own key",
  ownKeyText: "Your provider bills you, and the whole team uses it, even with no credits.",
  provider: "Provider",
  custom: "Other (OpenAI-compatible)",
  baseUrl: "Base URL",
  baseUrlHint: "Leave empty for the provider's usual address.",
  customUrlHint: "Such as https://llm.example.com/v1",
  key: "API key",
  keyHint: "It is stored encrypted and never shown again.",
  keepKeyHint: "A key is saved. Leave empty to keep it.",
  modelName: "Model name",
  modelHint: "Type a name, or list what the key can use.",
  modelsFound_one: "{{count}} model found. Pick it in the field, or type any name.",
  modelsFound_other: "{{count}} models found. Pick one in the field, or type any name.",
  listModels: "List models",
  context: "Context window",
  contextHint: "In tokens. Leave empty to use all that the model has. Longer chats are shortened to fit.",
  contextInUse: "Its context is {{tokens, number}} tokens.",
  workspace: "Workspace ID",
  workspaceAccepts: "Enter an id such as wrkspc_01AbC.",
  workspaceHint: "Only for a key that belongs to no one workspace.",
  test: "Test",
  testPassed: "It works: {{model}} answered, with a tool call, in {{ms, number}} ms.",
  model: "Model",
  useOwnKey: "Use your own key",
  addModel: "Add a model",
  checkModel: "Check the model settings",
  testFailed: "The test failed.",
  smallContext: "The model's context window is too small for most work.",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    model: typeof en;
  }
}
