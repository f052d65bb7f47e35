import { withoutEndSlash } from "../../address.ts";
import type { Integration } from "../../integration.ts";
import { probeAt } from "../../probe.ts";

export const gitea: Integration = {
  recognisedBy: /gitea|forgejo/i,
  authFor: () => "token",
  probe: (access) => probeAt(access, "/api/v1/user"),
  specPaths: ["/swagger.v1.json"],
  postReads: (_request, path) =>
    ["/api/v1/markdown", "/api/v1/markdown/raw", "/api/v1/markup"].includes(withoutEndSlash(path)),
};
