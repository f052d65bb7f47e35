// What other modules may use.
export { handleFor, type Table } from "./export-menu.tsx";
export { selectAll, selectDistinct } from "./sql.ts";
