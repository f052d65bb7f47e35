export const TENANT_WIDE = /\/knowledge\//;

export const VIEWERS_TOOLS = ["read_document", "search_knowledge"];

export const params = async ({ victim }) => ({
  entry_id: (await victim.ok("POST", "/knowledge/notes", { title: "T", text: "for the team" })).id,
});
