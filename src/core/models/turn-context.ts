import type { HumanMessage, TurnContext } from "../../shared/messages.ts";

/** Quotes a user's name for something, so that it cannot break out of its line or the `<context>` block. */
const quoted = (name: string): string => JSON.stringify(name).replaceAll("<", "\\u003c");

const listed = (names: string[], more = 0): string =>
  names.length === 0 ? "none" : names.map(quoted).join(", ") + (more > 0 ? ` and ${more} more` : "");

export function describeTeam({ user, services, more_services, tables, more_tables }: TurnContext): string {
  return [
    `User: ${user.name ? `${quoted(user.name)}, ` : ""}role ${user.role}`,
    ...(services ? [`Services: ${listed(services, more_services)}`] : []),
    ...(tables ? [`Tables: ${listed(tables, more_tables)}`] : []),
  ].join("\n");
}

function describeTime({ time, timezone }: TurnContext): string {
  const weekday = new Date(time.slice(0, 10)).getUTCDay();
  return `Now: ${time} (${WEEKDAYS[weekday]}), time zone ${timezone}`;
}

const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

/** Gives each user turn its block, in order. Only the time is repeated when nothing else has changed. */
export function contextBlocks(): (message: HumanMessage) => string {
  let told: string | undefined;
  return ({ response_metadata: { context } }) => {
    if (!context) return "";
    const team = describeTeam(context);
    const lines = [describeTime(context), ...(team === told ? [] : [team])];
    told = team;
    return ["<context>", ...lines, "</context>"].join("\n");
  };
}
