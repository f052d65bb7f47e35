import { isApiError } from "../../../../shared/errors.ts";
import type { Access, Verdict } from "../integration.ts";
import { askDatabase } from "./query.ts";

/** Logs in, has the role's privileges checked, and runs a query. */
export async function probeDatabase({ workspace, service }: Access): Promise<Verdict> {
  try {
    await askDatabase(workspace, service, "SELECT 1");
    return { state: "ok", http_status: null, message: "It accepted the login, and answered a query." };
  } catch (error) {
    if (!isApiError(error) || error.code !== "invalid_request") throw error;
    return { state: "unauthorized", http_status: null, message: error.message };
  }
}
