// What other modules may use.
export { useServices } from "./queries.ts";
