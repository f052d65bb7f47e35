import { withoutEndSlash } from "../../address.ts";
import type { Integration } from "../../integration.ts";
import { probeAt } from "../../probe.ts";

export const netbox: Integration = {
  recognisedBy: /netbox/i,
  authFor: (secret) => (secret.startsWith("nbt_") ? "bearer" : "token"),
  probe: (access) => probeAt(access, "/api/status/"),
  specPaths: ["/api/schema/?format=json"],
  postReads: (_request, path) => withoutEndSlash(path) === "/graphql",
  checksEtags: true,
};
