import type { TurnContext } from "../../shared/messages.ts";
import { isoIn } from "../../shared/timezone.ts";
import type { Caller } from "../tenants/credentials.ts";
import type { TeamNames } from "../tenants/names.ts";

/** For each list of names: about 200 tokens. */
const LIST_CHARS = 800;

function firstOf(names: string[], total = names.length): [named: string[], more: number | undefined] {
  let chars = 0;
  const named = names.filter((name) => {
    chars += name.length + '"", '.length;
    return chars <= LIST_CHARS;
  });
  return [named, total - named.length || undefined];
}

/** What the model is told of the moment, the user and the team. The run's zone wins, then the user's. */
export function turnContext(
  { actor, person }: Caller,
  names: TeamNames | undefined,
  runsZone: string | null | undefined,
): TurnContext {
  const timezone = runsZone ?? person.timezone ?? "UTC";
  const moment = {
    time: isoIn(timezone, new Date()),
    timezone,
    user: { name: person.name, role: actor.role },
  };
  if (!names) return moment;
  const [services, more_services] = firstOf(names.services);
  const [tables, more_tables] = firstOf(names.tables, names.tableCount);
  return { ...moment, services, more_services, tables, more_tables };
}
