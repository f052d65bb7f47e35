const en = {
  introduction:
    "Send an API key in the x-api-key header or as a Bearer token. Each route names the least role that may call it. Every error is a JSON object with error, message and request_id.",
  filter: "Filter routes",
  noMatches: "No route matches",
  access: "Access: {{access}}",
  parameters: "Parameters",
  requestBody: "Request body",
  response: "Response {{status}}",
  required: "required",
  default: "default {{value}}",
  fields: "Fields",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    reference: typeof en;
  }
}
