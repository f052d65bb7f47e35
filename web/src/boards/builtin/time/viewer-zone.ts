import type { Me } from "../../../../../src/shared/tenants.ts";
import { isTimezone, localTimezone } from "../../../../../src/shared/timezone.ts";
import { ME_KEY, queryClient } from "../../../lib/api.ts";

const zones = new Map<string | undefined, string>();

/** The user's own setting, or else the browser's zone. It is read from the cache, since a picture is drawn outside the page. */
export function viewerZone(): string {
  const saved = queryClient.getQueryData<Me | null>(ME_KEY)?.timezone ?? undefined;
  const zone = zones.get(saved) ?? (isTimezone(saved) ? saved : (localTimezone() ?? "UTC"));
  zones.set(saved, zone);
  return zone;
}
