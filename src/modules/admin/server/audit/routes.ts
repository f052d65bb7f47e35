import { implement } from "../../../../core/http/route.ts";
import { AUDIT_ROUTES } from "../../contract/routes.ts";
import { listEvents } from "./events.ts";
import { verifyChain } from "./verify.ts";

export const auditRoutes = implement(AUDIT_ROUTES, {
  listAuditEvents: (c) => listEvents(c.workspace, c.query),

  verifyAuditLog: verifyChain,
});
