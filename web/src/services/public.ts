// What other modules may use.
export { useServices } from "./queries.ts";
export { ViaField, viaIn } from "./via-field.tsx";
