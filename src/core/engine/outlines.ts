// A message that names a small API comes with its operations, which saves the model the step of looking them up.
import { withTimeout } from "es-toolkit";
import type { TurnContext } from "../../shared/messages.ts";
import { logError } from "../platform/log.ts";
import { servicesNamed } from "./routing.ts";
import type { RunContext } from "./run.ts";

const MAX_SERVICES = 2;

/** The model can still look them up, so a slow or failed outline must not hold up the answer. */
const WAIT_MS = 1000;

/** What a turn's context says of the services that its message names. */
export async function aboutServices(
  { toolkit, workspace }: Pick<RunContext, "toolkit" | "workspace">,
  services: string[],
  message: string,
): Promise<Pick<TurnContext, "named_services" | "outlines">> {
  const named_services = servicesNamed(services, message).slice(0, MAX_SERVICES);
  if (named_services.length === 0) return {};
  const outlines = await Promise.all(
    named_services.map(async (service) => {
      const outline = async () => toolkit.outlineService?.(workspace, service);
      const operations = await withTimeout(outline, WAIT_MS).catch((error: unknown) =>
        logError("service_not_outlined", error),
      );
      return operations ? [{ service, operations }] : [];
    }),
  );
  return { named_services, outlines: outlines.flat() };
}
