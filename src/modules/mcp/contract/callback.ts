/** The redirect address that authorization servers are given. The page passes their answer on as the signed-in admin. */
export const CALLBACK_PAGE = "/app/mcp-callback";
