import { isApiError } from "../../../../shared/errors.ts";
import type { Access, Verdict } from "../integration.ts";
import { askDatabase } from "./query.ts";

/** Logs in, has the role's privileges checked, and runs a query. */
export async function probeDatabase({ workspace, service }: Access): Promise<Verdict> {
  try {
    const { wasTrusted } = await askDatabase(workspace, service, "SELECT 1");
    if (wasTrusted && service.secret) {
      const message = "It answered a query, but does not ask for a password, so the password is not proven.";
      return { state: "unverified", http_status: null, message };
    }
    return { state: "ok", http_status: null, message: "It accepted the login, and answered a query." };
  } catch (error) {
    if (!isApiError(error) || error.code !== "invalid_request") throw error;
    return { state: "unauthorized", http_status: null, message: error.message };
  }
}
