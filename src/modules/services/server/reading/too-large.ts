import { ApiError, isApiError } from "../../../../shared/errors.ts";
import { mountedPath } from "../address.ts";
import type { Connection } from "../connection.ts";
import type { ServiceReply, ServiceRequest } from "../http.ts";
import type { Integration } from "../integration.ts";

/** Reads one page. While the reply is too large, it asks for less, if the integration knows how. */
export async function readWhatFits(
  connection: Connection,
  request: ServiceRequest,
  integration: Integration | undefined,
): Promise<ServiceReply> {
  try {
    return await connection.read(request);
  } catch (error) {
    if (!isApiError(error) || error.code !== "too_large") throw error;
    const change = integration?.smaller?.(request, mountedPath(connection.service.url, request.url));
    if (change) return readWhatFits(connection, { ...request, ...change }, integration);
    throw new ApiError("too_large", `${error.message} Ask for less, with a filter or a smaller page.`);
  }
}
