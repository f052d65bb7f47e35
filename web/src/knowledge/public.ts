// What other modules may use.
export { entryPath } from "./entry-path.ts";
