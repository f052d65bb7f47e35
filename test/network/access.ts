export const VIEWER_SENDS = /^post \/(parsers\/test|topology\/impact)$/;

export const TENANT_WIDE = /\/(health-profiles|parsers|network)\//;

export const MAKES_ITS_OWN = /^put \/health-profiles\//;

const PROFILE = { checks: [{ name: "None", severity: "info", sql: "SELECT 1 WHERE 0" }] };
const PARSER = { platform: "p", command: "c", template: "Value A (a)\n\nStart" };

export const params = async ({ victim }) => ({
  parser_id: (await victim.ok("POST", "/parsers", PARSER)).id,
  snapshot_id: (await victim.ok("POST", "/network/snapshots?platform=p", "a#show clock\n10:00")).snapshot.id,
  profile: (await victim.ok("PUT", "/health-profiles/mine", PROFILE)).name,
});
