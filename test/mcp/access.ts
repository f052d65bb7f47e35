export const VIEWER_SENDS = /^post \/mcp$/;

export const params = () => ({ server: "desk" });
