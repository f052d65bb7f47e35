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
