// A message that names a service comes with its skill or its operations, which saves the step of asking for them.
import { withTimeout } from "es-toolkit";
import type { TurnContext } from "../../shared/messages.ts";
import { logError } from "../platform/log.ts";
import { servicesNamed } from "./routing.ts";
import type { RunContext } from "./run.ts";

const MAX_SERVICES = 2;

/** The model can still ask, so a slow or failed look-up must not hold up the answer. */
const WAIT_MS = 1000;

/** What a turn's context says of the services that its message names. */
export async function aboutServices(
  { catalog, toolkit, workspace }: Pick<RunContext, "catalog" | "toolkit" | "workspace">,
  services: string[],
  message: string,
): Promise<Pick<TurnContext, "named_services" | "outlines" | "skills">> {
  const named_services = servicesNamed(services, message).slice(0, MAX_SERVICES);
  if (named_services.length === 0) return {};
  const found = await Promise.all(
    named_services.map(async (service) => {
      const introduce = async () => toolkit.introduceService?.(workspace, service);
      const about = await withTimeout(introduce, WAIT_MS).catch((error: unknown) =>
        logError("service_not_introduced", error),
      );
      return { service, ...(about ?? {}) };
    }),
  );
  return {
    named_services,
    outlines: found.flatMap(({ service, operations }) => (operations ? { service, operations } : [])),
    skills: catalog.skills.flatMap(({ name, instructions }) =>
      instructions && found.some(({ skill }) => skill === name) ? { name, instructions } : [],
    ),
  };
}
