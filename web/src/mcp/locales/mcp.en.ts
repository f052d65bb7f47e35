const en = {
  remote: "Remote servers",
  remoteText: "Agents load an MCP server's tools when they need them.",
  none: "No MCP server is registered.",
  add: "Add a server",
  addText: "It must speak Streamable HTTP. Each of its tools needs approval until you mark it read-only.",
  register: "Register",
  name: "Name",
  address: "Address",
  description: "Description",
  nameAccepts: "Use only the letters a to z, digits and -, and start with a letter.",
  descriptionHint: "Tells agents when to use it.",
  token: "Bearer token",
  tokenKept: "Leave it empty to keep the saved one.",
  auth: "Authentication",
  auth_token: "A token, or none",
  auth_oauth: "Sign in with OAuth",
  auth_client: "OAuth, with a client that I registered",
  redirectAddress: "The client's redirect address",
  clientId: "Client ID",
  clientSecret: "Client secret",
  scope: "Scopes",
  scopeHint: "With spaces between them. Leave it empty for those that the server asks for.",
  edit: "Edit {{name}}",
  editText: "A new address or connector drops its credentials and its read-only marks.",
  via: "via {{name}}",
  signIn: "Sign in",
  signInAgain: "Sign in again",
  state_needed: "Needs a sign-in",
  state_signed_in: "Signed in",
  state_lapsed: "Sign-in lapsed",
  lapsedText: "Its tools fail until an admin signs in again.",
  signedInTo: "Signed in to {{name}}.",
  backToServers: "Back to MCP servers",
  refresh: "Refresh",
  remove: "Remove {{name}}",
  removeText: "Agents lose its tools, and its token is forgotten.",
  tickReadOnly: "Tick the tools that only read. The others need an admin's approval each time.",
  claimsReadOnly: "Says that it only reads",
  own: "Signalbox in your MCP client",
  ownText: "Give the client this address, and an API key as its bearer token. Its writes wait in Approvals.",
  ownAddress: "Signalbox's MCP address",
  event_mcp_server_changed: "MCP server changed",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    mcp: typeof en;
  }
}
