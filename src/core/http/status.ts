import { STATUS_ROUTES } from "../../shared/routes/status.ts";
import { VERSION } from "../../shared/version.ts";
import { implement } from "./route.ts";

export const statusRoutes = implement(STATUS_ROUTES, {
  getHealth: () => ({ status: "healthy" }),

  getOk: () => ({ ok: true }),

  getInfo: () => ({ name: "signalbox", version: VERSION, flags: { assistants: true, crons: true } }),
});
